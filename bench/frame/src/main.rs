//! Given a row and a map, it answers each line of standard input with the nanoseconds of one frame.

use anyhow::{Result, bail};
use bench_frame::Map;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [row, map] = &words[..] else { bail!("usage: bench-frame ROW town|fine-town|FILE") };
    let mut lap = bench_frame::lap(row, || match map.as_str() {
        "town" => Map::town(1),
        "fine-town" => Map::town(4),
        path => Map::open(path.as_ref()),
    })?;
    for line in std::io::stdin().lines() {
        line?;
        println!("{}", lap()?.as_nanos());
    }
    Ok(())
}

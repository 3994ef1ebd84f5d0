//! The player draws and traces what the CPU does, with no display.

use std::path::Path;
use std::process::Command;

use adapter_wgpu::raster::stage::Stage;
use adapter_wgpu::raster::{Canvas, CpuPainter, Still};
use adapter_wgpu::scene::{Document, Playback};
use devkit::{load_scene, picture, workspace};
use tests::{Tolerance, distance};

const LIKE_THE_CPUS: Tolerance = Tolerance { mean: 1.0, block: 12.0 };

fn run(words: &str, more: &[&Path]) -> String {
    let mut player = Command::new(env!("CARGO_BIN_EXE_player-wgpu"));
    player.args(words.split(' ')).args(more).current_dir(workspace()).env_remove("DISPLAY");
    let output = player.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn assert_renders(name: &str, options: &str, expected: &[u8]) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("wgpu-{name}.png"));
    run(&format!("render {options} -o"), &[&path]);
    let (size, drawn) = picture::read_png(&path).unwrap();
    let distance = distance(size, &drawn, expected);
    assert!(LIKE_THE_CPUS.admits(distance), "{} is off by {distance:?}", path.display());
}

fn played(scene: &str, seconds: u32) -> Playback {
    let mut playback = Playback::new(&load_scene(&workspace().join(scene)).unwrap()).unwrap();
    (0..4 * seconds).for_each(|_| _ = playback.advance(0.25));
    playback
}

#[test]
fn a_scene_is_rendered_as_on_the_cpu() {
    for name in ["showcase", "house"] {
        let (scene, mut stage) = (format!("scenes/{name}.json"), Stage::default());
        let expected = stage.draw(&played(&scene, 5), [480, 270], &mut CpuPainter::new()).unwrap();
        assert_renders(name, &format!("{scene} --seconds 5 --fps 4 --size 480x270"), expected);
    }
}

#[test]
fn a_still_is_rendered_as_on_the_cpu() {
    let file = "bench/stills/battle-400.json";
    let still: Still = Document::parse(&std::fs::read(workspace().join(file)).unwrap(), file).unwrap().read().unwrap();
    let mut expected = vec![0; 4 * (still.width * still.height) as usize];
    still.paint(&mut CpuPainter::new(), &mut Canvas::new(&mut expected, still.view().unwrap()).unwrap());
    assert_renders("still", file, &expected);
}

#[test]
fn a_trace_ends_with_the_cpus_hash() {
    let trace = run("trace scenes/house.json --seconds 2 --fps 4", &[]);
    let hash = format!("{:016x}", played("scenes/house.json", 2).world().hash());
    assert!(trace.lines().last().unwrap().contains(&hash), "{trace}");
}

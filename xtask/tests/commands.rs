//! The command line, as a user meets it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use devkit::{picture, workspace};
use serde_json::{Value, json};
use tempfile::TempDir;

const STILL: &str = "{ width: 40, height: 20, background: '#102030', ships: [{ color: 'red', rect: [0, 0, 20, 10] }] }";

/// A folder that holds `room.json`, `busy.json` and `still.json`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::copy(workspace().join("scenes/arcade-room.json"), folder.0.path().join("room.json")).unwrap();
        fs::copy(workspace().join("tests/scenes/busy.json"), folder.0.path().join("busy.json")).unwrap();
        folder.write("still.json", STILL);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.current_dir(&self.0).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output and standard error of a run that succeeds.
    fn run(&self, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{line}: {stderr}");
        (stdout, stderr)
    }

    fn trace(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("trace {arguments}")).0.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_trace_is_json_lines_that_end_with_the_totals() {
    let lines = Folder::new().trace("room.json --seconds 1.25 --fps 20/2 --press space@1.01");
    assert_eq!(lines[0], json!({ "t": 1.1, "event": "smokeScreen.deployed", "entityId": "Car", "charges": 1 }));
    assert_eq!(lines[1]["position"], json!([0.0, 0.9, -3.5]));
    assert_eq!((lines.len(), &lines[3]["t"], &lines[3]["event"]), (4, &json!(1.25), &json!("end")));
    assert!(lines[3]["particles"].as_u64() > Some(0) && lines[3]["refused"] == 0);
}

#[test]
fn the_busy_scene_has_its_pinned_hash() {
    let pinned = fs::read_to_string(workspace().join("tests/scenes/busy.hash")).unwrap();
    assert_eq!(Folder::new().trace("busy.json --seconds 6").last().unwrap()["hash"], pinned.trim());
}

#[test]
fn a_resumed_trace_is_the_rest_of_a_straight_one_with_or_without_its_presses() {
    let folder = Folder::new();
    let presses = "--press KeyW@0..2 --press Space@0.5 --press Space@3";
    let straight = folder.trace(&format!("room.json --seconds 4 {presses}"));
    let mut first = folder.trace(&format!("room.json --seconds 1.366667 {presses} --save state"));
    first.pop();
    for rest in [format!("--seconds 4 {presses}"), "--seconds 4".into()] {
        assert_eq!([&first[..], &folder.trace(&format!("room.json --resume state {rest}"))].concat(), straight);
    }
}

#[test]
fn a_still_is_drawn_scaled_and_timed() {
    let folder = Folder::new();
    let (stdout, stderr) = folder.run("render still.json -o out.png --size 80x40 --time 3 --threads 1");
    assert!(stdout.trim().parse::<f64>().unwrap() >= 0.0);
    assert_eq!(stderr, "wrote out.png (80x40)\n");
    let (size, pixels) = picture::decode(&folder.read("out.png")).unwrap();
    assert_eq!(size, [80, 40]);
    assert_eq!(pixels[39 * 4..41 * 4], [255, 0, 0, 255, 0x10, 0x20, 0x30, 255]);
}

#[test]
fn an_animation_has_every_frame_and_its_frame_rate() {
    let folder = Folder::new();
    folder.run("render busy.json -o out.png --animate --seconds 1 --fps 12.5 --size 32x18");
    let reader = png::Decoder::new(std::io::Cursor::new(folder.read("out.png"))).read_info().unwrap();
    let (animation, frame) = (reader.info().animation_control.unwrap(), reader.info().frame_control.unwrap());
    assert_eq!((animation.num_frames, f64::from(frame.delay_den) / f64::from(frame.delay_num)), (13, 12.5));
}

#[test]
fn the_look_option_overrides_the_scenes_own() {
    let folder = Folder::new();
    let [own, billow, classic] = ["", " --look billow", " --look classic"].map(|look| {
        folder.run(&format!("render busy.json -o out.png --seconds 0.6 --size 64x36{look}"));
        folder.read("out.png")
    });
    assert!(own == billow && own != classic);
}

#[test]
fn bad_input_is_named_and_leaves_the_old_output_alone() {
    let folder = Folder::new();
    folder.write("old.png", "good");
    folder.write("huge.json", &STILL.replace("40", "16385"));
    folder.run("trace room.json --seconds 2 --save state");
    for (line, cause) in [
        ("trace missing.json", "cannot read missing.json"),
        ("trace room.json --fps 0", "above 0"),
        ("trace room.json --seconds -1", "from 0 to 1e9"),
        ("trace room.json --press Space", "KEY@T"),
        ("trace room.json --press Spacebar@1", "not a key code"),
        ("trace room.json --press Space@2..1", "ends before it starts"),
        ("trace room.json --save room.json", "it is the input"),
        ("trace room.json --resume old.png --save old.png", "cannot resume from old.png"),
        ("trace busy.json --resume state", "another scene"),
        ("trace room.json --resume state --seconds 1", "already at 2"),
        ("trace still.json --backend fyrox", "still.json:1"),
        ("render room.json -o old.png --size 16385x1", "from 1 to 16384"),
        ("render huge.json -o old.png", "huge.json: a picture cannot be 16385x20"),
        ("render still.json -o old.png --animate", "a still is one frame"),
        ("render room.json -o nowhere/out.png", "cannot write nowhere/out.png"),
        ("render room.json -o .", "it is a folder"),
        ("trace room.json --save saves/", "it is a folder"),
        ("render room.json -o out.gif", "PNG"),
        ("demo --backend cpu", "needs a window"),
        ("edit room.json", "room.json:1"),
        ("edit room.json --from molotov", "exists already"),
        ("edit new.json --from molotow", "molotov"),
        ("edit nowhere/new.json", "no folder"),
    ] {
        let output = folder.command(line).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)) && stderr.contains(cause), "{line}: {stderr}");
        assert!(output.stdout.is_empty() && folder.read("old.png") == b"good", "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_a_trace_quietly_but_not_before_its_save() {
    let folder = Folder::new();
    for options in ["--seconds 1e6", "--seconds 3 --save state"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(&format!("trace busy.json {options}")).stdout(writer).output().unwrap();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"), "{output:?}");
    }
    assert_eq!(folder.trace("busy.json --resume state --seconds 3").last().unwrap()["t"], 3.0);
}

#[test]
fn a_long_render_shows_progress_and_leaves_nothing_if_it_is_killed() {
    let folder = Folder::new();
    folder.write("old.png", "good");
    let files = || folder.0.path().read_dir().unwrap().count();
    let before = files();
    let mut child = folder.command("render room.json -o old.png --animate --seconds 1e6 --size 64x36").spawn().unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(progress.unwrap().unwrap().starts_with("rendering frame "));
    assert_eq!((files(), folder.read("old.png")), (before, b"good".into()));
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_or_a_pipe_is_written_through() {
    let folder = Folder::new();
    folder.write("real.png", "old");
    std::os::unix::fs::symlink("real.png", folder.0.path().join("link.png")).unwrap();
    folder.run("render still.json -o link.png");
    assert_eq!(folder.command("render still.json -o /dev/stdout").output().unwrap().stdout, folder.read("real.png"));
}

#[test]
fn a_new_game_is_a_package_with_a_name_that_cargo_takes_and_a_scene_that_plays() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("empty")).unwrap();
    // Windows allows no double quote in a name.
    let odd = if cfg!(windows) { "a/My_'Game'" } else { "a/My_\"Game\"" };
    let names = [(odd, "my-game"), ("empty", "empty"), ("3d", "game-3d"), ("fyrox", "game-fyrox"), ("煙", "game")];
    for ((dir, name), engine) in names.into_iter().zip(["macroquad", "fyrox", "bevy", "wgpu"].into_iter().cycle()) {
        folder.run(&format!("new {dir} --engine {engine}"));
        let mut cargo = Command::new(env!("CARGO"));
        let metadata =
            cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder.0.path().join(dir));
        let package = &serde_json::from_slice::<Value>(&metadata.output().unwrap().stdout).unwrap()["packages"][0];
        let needs: Vec<_> = package["dependencies"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
        let expected = match engine {
            "wgpu" => json!(["adapter-wgpu", "bytemuck", "glam", "pollster", "wgpu", "winit"]),
            _ => json!([format!("adapter-{engine}"), engine]),
        };
        assert_eq!(json!([package["name"], needs]), json!([name, expected]));
        assert_eq!(folder.trace(&format!("{dir}/scene.json --press Space@0 --seconds 0.1"))[0]["charges"], 1);
    }
}

#[test]
fn a_new_game_is_refused_where_there_are_files() {
    let folder = Folder::new();
    for (dir, why) in [(".", "it holds files"), ("room.json", "room.json")] {
        let output = folder.command(&format!("new {dir} --engine macroquad")).output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains(why));
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_stays_one_even_if_it_leads_nowhere_yet() {
    let folder = Folder::new();
    let link = folder.0.path().join("link");
    std::os::unix::fs::symlink("state", &link).unwrap();
    for _ in 0..2 {
        folder.trace("room.json --seconds 1 --save link");
        assert!(link.is_symlink() && folder.read("state").starts_with(b"SMKP"));
    }
}

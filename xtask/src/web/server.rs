//! Serves a folder to this machine alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};
use smoke_core::Reach;

const MAX_REQUEST_BYTES: u64 = 64 << 10;

/// A web server for the files of one flat folder.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    folder: PathBuf,
}

impl Server {
    /// Listens on localhost. Port 0 takes any free one.
    pub fn bind(folder: &Path, port: u16) -> Result<Self> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self { address: listener.local_addr()?, listener, folder: folder.into() })
    }

    /// The address of the folder's `index.html`.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests for good.
    pub fn run(self) {
        for connection in self.listener.incoming().flatten() {
            let folder = self.folder.clone();
            // A browser opens several connections at once, leaves some idle, and may hang up on any.
            thread::spawn(move || answer(&connection, &folder));
        }
    }
}

/// Only the last part of the path is used. On Windows even that may be a drive or a device, such as `C:x` or `CON`.
fn file_named_by(path: &str) -> Option<String> {
    let name = path.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or("index.html");
    Reach::Assets.locate("", name).ok().filter(|located| located == name)
}

fn answer(mut connection: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(connection.take(MAX_REQUEST_BYTES)).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(path) = request.first().and_then(|line| line.split([' ', '?']).nth(1)) else { return Ok(()) };
    let file = folder.join(file_named_by(path).unwrap_or_default());
    let kind = match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let (status, kind, body) = match fs::read(file) {
        Ok(content) => ("200 OK", kind, content),
        Err(_) => ("404 Not Found", "text/plain", b"not found".into()),
    };
    let length = body.len();
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    connection.write_all(&[head.into_bytes(), body].concat())
}

#[cfg(test)]
mod tests {
    use super::file_named_by;

    #[test]
    fn a_request_names_a_file_of_the_folder_or_none_on_any_system() {
        assert_eq!(["/", "/../a/game.wasm"].map(file_named_by), ["index.html", "game.wasm"].map(|it| Some(it.into())));
        for path in
            ["/C:secret.txt", r"/..\secret.txt", r"/C:\secret.txt", r"/\\host\x", "/CON", "/page.js:stream", "/.."]
        {
            assert_eq!(file_named_by(path), None, "{path}");
        }
    }
}

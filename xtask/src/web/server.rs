//! Serves a folder to this machine alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

/// A web server for the files of one flat folder.
pub struct Server {
    http: tiny_http::Server,
    folder: PathBuf,
}

impl Server {
    /// Listens on localhost. Port 0 takes any free one.
    pub fn bind(folder: &Path, port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
        Ok(Self { http, folder: folder.into() })
    }

    /// The address of the folder's `index.html`.
    pub fn url(&self) -> String {
        format!("http://{}/", self.http.server_addr())
    }

    /// Answers requests for good.
    pub fn run(self) {
        for request in self.http.incoming_requests() {
            // A browser that hangs up is no reason to stop.
            let _ = self.answer(request);
        }
    }

    fn answer(&self, request: Request) -> std::io::Result<()> {
        let path = request.url().split('?').next().unwrap_or_default();
        // Only the last part of the path is used, so nothing outside the folder can be named.
        let file = self.folder.join(Path::new(path).file_name().unwrap_or("index.html".as_ref()));
        let kind = match file.extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        let kind = Header::from_bytes("Content-Type", kind).expect("the header is ASCII");
        match File::open(&file) {
            Ok(content) if file.is_file() => request.respond(Response::from_file(content).with_header(kind)),
            _ => request.respond(Response::from_string("not found").with_status_code(404)),
        }
    }
}

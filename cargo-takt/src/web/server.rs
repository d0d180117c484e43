//! Serves one folder to this machine.

use std::fs::File;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Component, Path};

use anyhow::{Result, anyhow, bail};
use tiny_http::{Header, Request, Response};

use crate::{interrupt, say};

pub struct Server(TcpListener);

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Ok(listener) => Ok(Self(listener)),
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                bail!("port {port} is busy: stop what uses it, or choose another with --port")
            }
            Err(cause) => bail!("cannot listen on port {port} ({cause}): choose another with --port"),
        }
    }

    /// Until Ctrl-C.
    pub fn serve(self, site: &Path) -> Result<()> {
        let address = self.0.local_addr()?;
        let server = tiny_http::Server::from_listener(self.0, None).map_err(|cause| anyhow!(cause))?;
        say("Serving", format_args!("http://{address}/ until Ctrl-C"));
        while !interrupt::has_come() {
            if let Some(request) = server.recv_timeout(interrupt::POLL)? {
                let site = site.to_owned();
                // A tab that has stopped reading must hold up neither another nor Ctrl-C.
                std::thread::spawn(move || answer(request, &site));
            }
        }
        Ok(())
    }
}

fn answer(request: Request, site: &Path) -> std::io::Result<()> {
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let name = Path::new(if name.is_empty() { "index.html" } else { &name });
    let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
    let path = site.join(name);
    if !is_inside || !path.is_file() {
        return request.respond(Response::empty(404));
    }
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    // Uncached, a reload shows the latest build.
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    request.respond(headers.fold(Response::from_file(File::open(path)?), Response::with_header))
}

#[test]
fn only_the_site_is_served_and_only_on_loopback() {
    use std::io::{Read, Write};

    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    for (name, text) in
        [("site/index.html", "the page"), ("site/my game.wasm", "the code"), ("private", "a secret")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let server = Server::bind(0).unwrap();
    let address = server.0.local_addr().unwrap();
    assert!(address.ip().is_loopback());
    std::thread::spawn(move || server.serve(&site));
    let get = |path: &str| {
        let (mut stream, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).map(|_| answer).unwrap()
    };
    assert!(get("/?seed=3").ends_with("the page"));
    let code = get("/my%20game.wasm");
    assert!(code.contains("Content-Type: application/wasm") && code.ends_with("the code"), "{code}");
    for outside in
        ["/missing", "/../private", "/%2e%2e/private", &format!("/%2f{}/private", folder.path().display())]
    {
        assert!(get(outside).contains(" 404 "), "{outside}");
    }
}

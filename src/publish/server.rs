//! Serving a game that was published for the web, to this computer alone.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tiny_http::{Header, Method, Request, Response, ResponseBox};

use super::file_list::FileList;

/// A browser keeps saves by the port, so the first free one of these is taken before any other.
const PORTS: Range<u16> = 8470..8490;

/// It serves a folder's published files, as they are at each request, until it is dropped.
pub struct Server {
    http: Arc<tiny_http::Server>,
    port: u16,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener =
            PORTS.into_iter().find_map(|it| bind(it).ok()).map_or_else(|| bind(0), Ok)?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        let (http, folder) = (Arc::new(http), folder.to_owned());
        let requests = http.clone();
        let thread = thread::Builder::new().name("server".into()).spawn(move || {
            for request in requests.incoming_requests() {
                let response = answer(&request, &folder);
                // A browser that stops reading holds up no other.
                _ = thread::Builder::new().spawn(|| request.respond(response));
            }
        })?;
        Ok(Self { http, port, thread: Some(thread) })
    }

    /// That of the game's page.
    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the program is ended.
    pub fn wait(mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn answer(request: &Request, folder: &Path) -> ResponseBox {
    let name = match request.url().split(['?', '#']).next().unwrap_or_default() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let path = folder.join(name);
    let is_published = || {
        FileList::read(folder).names().any(|it| it == name)
            && path.symlink_metadata().is_ok_and(|about| about.is_file())
    };
    let refusal = |status| Response::empty(status).boxed();
    let response = match request.method() {
        _ if !names_this_computer(request) => refusal(403),
        Method::Get | Method::Head => match is_published().then(|| File::open(&path)) {
            // Sent in chunks, a file would have no length.
            Some(Ok(file)) => {
                with_header(Response::from_file(file).boxed(), "Content-Type", media_type(name))
                    .with_chunked_threshold(usize::MAX)
            }
            _ => refusal(404),
        },
        _ => refusal(405),
    };
    with_header(response, "Cache-Control", "no-store")
}

/// Another site can make its own name lead here, and its pages could then read the game.
fn names_this_computer(request: &Request) -> bool {
    let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    hosts.all(|it| matches!(it.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost")))
}

fn with_header(response: ResponseBox, name: &str, value: &str) -> ResponseBox {
    response.with_header(Header::from_bytes(name, value).expect("both are ASCII"))
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

//! `madang serve`.

use std::{
    env, fs, io,
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
};

use madang_proxy::{Config, ConfigError, ServeError, Upstream};
use tokio::net::TcpListener;

use crate::model::OPENAI;

#[derive(clap::Args)]
#[command(after_help = "The key comes from OPENAI_API_KEY or a file, never from an argument.")]
pub struct Options {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8787, value_name = "N")]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    host: IpAddr,
    /// An OpenAI-compatible base URL [default: OpenAI's, if there is a key]
    #[arg(long, env = "OPENAI_BASE_URL", hide_env_values = true, value_name = "URL")]
    upstream: Option<String>,
    /// A model to offer; repeat it for more, the default first [default: all of the upstream's]
    #[arg(long, env = "OPENAI_MODEL", value_name = "NAME")]
    model: Vec<String>,
    /// The server's own folder; a key is read from the file api-key in it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A file that holds the key
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// The built page [default: the nearest dist/ above this program, else ./dist]
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the key from {0}: {1}")]
    KeyFile(PathBuf, io::Error),
    #[error("{0} holds no index.html; build the page with ./run build")]
    NoPage(PathBuf),
    #[error("cannot listen on {0}: {1}; choose another with --port")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Serve(#[from] ServeError),
}

#[tokio::main]
pub async fn run(options: &Options) -> Result<(), Error> {
    let config = options.config()?;
    let wanted = SocketAddr::new(options.host, options.port);
    let cannot_listen = |error| Error::Listen(wanted, error);
    let listener = TcpListener::bind(wanted).await.map_err(cannot_listen)?;
    announce(listener.local_addr().map_err(cannot_listen)?, &config);
    Ok(madang_proxy::serve(listener, config).await?)
}

impl Options {
    fn config(&self) -> Result<Config, Error> {
        let key = self.key()?;
        let address = self.upstream.as_deref().filter(|address| is_set(address));
        let address = address.or(key.is_some().then_some(OPENAI));
        let mut config = Config::default();
        config.upstream =
            address.map(|address| Upstream::new(address, key.as_deref())).transpose()?;
        config.models =
            self.model.iter().filter(|name| is_set(name)).map(|name| name.trim().into()).collect();
        config.page = self.page()?;
        Ok(config)
    }

    fn key(&self) -> Result<Option<String>, Error> {
        let from_environment = env::var("OPENAI_API_KEY").ok().filter(|key| is_set(key));
        let in_data =
            self.data.as_ref().map(|data| data.join("api-key")).filter(|file| file.exists());
        let Some(file) = self.key_file.clone().or(in_data.filter(|_| from_environment.is_none()))
        else {
            return Ok(from_environment);
        };
        let text = fs::read_to_string(&file).map_err(|error| Error::KeyFile(file, error))?;
        // Notepad starts a file with a byte-order mark.
        Ok(Some(text.trim_start_matches('\u{feff}').to_owned()).filter(|key| is_set(key)))
    }

    fn page(&self) -> Result<Option<PathBuf>, Error> {
        let is_page = |folder: &Path| folder.join("index.html").is_file();
        match &self.page {
            Some(folder) if !is_page(folder) => Err(Error::NoPage(folder.clone())),
            Some(folder) => Ok(Some(folder.clone())),
            None => {
                let program = env::current_exe().unwrap_or_default();
                let above = program.ancestors().skip(1).take(3).map(|folder| folder.join("dist"));
                Ok(above.chain(["dist".into()]).find(|folder| is_page(folder)))
            }
        }
    }
}

/// Shells and `.env` files often define a variable and leave it empty.
fn is_set(value: &str) -> bool {
    !value.trim().is_empty()
}

fn announce(address: SocketAddr, config: &Config) {
    println!("Madang is at http://{address}/");
    match &config.upstream {
        Some(upstream) => println!("Requests for a model go to {upstream}."),
        None => {
            println!("This server has no model. Set OPENAI_API_KEY or --upstream to give it one.");
        }
    }
    if config.page.is_none() {
        eprintln!("No built page was found, so only /api is served. Build it with ./run build.");
    }
    if !address.ip().is_loopback() && config.upstream.is_some() {
        eprintln!("Anyone who can reach this address can use the model, at your cost.");
    }
}

//! The one rule for outputs. Unless it is forced, an output replaces neither an input nor anything
//! but the same command's earlier output. Forced or not, two runs never write one output.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::lock::Lock;
use super::replace::{folder_of, remove_leftovers, replace_file, sync_folder_of};

/// What a command's outputs may replace.
#[derive(Clone, Debug, Default)]
pub struct OutputRule {
    inputs: Vec<PathBuf>,
    force: bool,
}

/// A file that this run alone may write, until the value is dropped.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// With symbolic links followed, so that they stay links.
    target: PathBuf,
    is_earlier: bool,
    is_written: AtomicBool,
    /// A device or a pipe has none.
    lock: Option<Lock>,
}

/// Why a file may not be written. It has not been touched.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{} is an input file: choose another output, or give --force", .0.display())]
    Input(PathBuf),
    #[error(
        "{} already exists, and is not this command's earlier output: choose another, or give \
         --force to replace it", .0.display()
    )]
    Foreign(PathBuf),
    #[error("{}: another run is using it", .0.display())]
    Busy(PathBuf),
    #[error("cannot write {}: there is no folder {}", .0.display(), folder_of(.0).display())]
    NoFolder(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

impl OutputRule {
    /// `inputs` are all the files that the command reads, where `-` is standard input.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>, force: bool) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), force }
    }

    /// Takes `path` for this run, without changing it. If it holds anything, `is_own` says whether
    /// that is the command's earlier output.
    pub fn claim(
        &self,
        path: &Path,
        is_own: impl FnOnce(&Path) -> bool,
    ) -> Result<Output, OutputError> {
        let mut output = Output {
            path: path.into(),
            target: path.into(),
            is_earlier: false,
            is_written: false.into(),
            lock: None,
        };
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                return Err(OutputError::Io(path.into(), io::ErrorKind::IsADirectory.into()));
            }
            Ok(found) if !found.is_file() => return Ok(output),
            Ok(_) => output.target = path.canonicalize().unwrap_or(output.target),
            Err(_) if !folder_of(path).is_dir() => return Err(OutputError::NoFolder(path.into())),
            Err(_) => {}
        }
        if !self.force && self.inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(OutputError::Input(path.into()));
        }
        let lock = Lock::take(&output.target).map_err(|why| OutputError::Io(path.into(), why))?;
        output.lock = Some(lock.ok_or_else(|| OutputError::Busy(path.into()))?);
        if fs::metadata(path).is_ok_and(|found| found.len() > 0) {
            output.is_earlier = is_own(path);
            if !output.is_earlier && !self.force {
                return Err(OutputError::Foreign(path.into()));
            }
        }
        remove_leftovers(&output.target);
        Ok(output)
    }
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it held the command's earlier output when it was claimed, so that a run may resume.
    pub fn is_earlier(&self) -> bool {
        self.is_earlier
    }

    /// Replaces the contents in one step.
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.lock {
            Some(_) => replace_file(&self.target, write),
            None => write(&mut File::create(&self.target)?),
        }
        .inspect(|()| self.is_written.store(true, Relaxed))
    }

    /// Opens it to add to the earlier output, or to this run's. Anything else that it held is gone.
    pub fn append(&self) -> io::Result<File> {
        if self.lock.is_some() && !self.is_earlier && !self.is_written.swap(true, Relaxed) {
            File::create(&self.target)?;
            sync_folder_of(&self.target);
        }
        File::options().append(true).open(&self.target)
    }

    /// Copies it, before it is mended, to `NAME.damaged` or the first free `NAME.damaged-N`.
    pub fn keep_damaged(&self) -> io::Result<PathBuf> {
        let endings = (2_u64..).map(|number| format!(".damaged-{number}"));
        let mut names = std::iter::once(".damaged".to_owned()).chain(endings).map(|ending| {
            let mut name = self.path.clone().into_os_string();
            name.push(ending);
            PathBuf::from(name)
        });
        let copy = names.find(|name| !name.exists()).expect("the names are endless");
        replace_file(&copy, |out| io::copy(&mut File::open(&self.target)?, out).map(drop))?;
        Ok(copy)
    }
}

/// A test for [`OutputRule::claim`]: whether a file starts with `name`, such as a format's.
pub fn starts_with(name: &[u8]) -> impl Fn(&Path) -> bool {
    move |path| {
        let mut start = vec![0; name.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == name
    }
}

/// By whatever path or link.
fn is_same_file(input: &Path, output: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
    identity(output).is_some_and(|output| identity(input) == Some(output))
}

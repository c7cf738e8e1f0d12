//! An engine as the command line describes it.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use serde::{Deserialize, Serialize};

use super::fields::{items, parse_value};
use super::limits::millis;
use super::{Limits, is_default};

const KEYS: &str = "cmd, name, proto, unit, dir, arg, args, tc, movetime, st, nodes, depth, odds, \
                    scale, ponder, restart and option.NAME";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EngineSpec {
    /// A path, a program on the `PATH`, or `self`.
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<String>,
    pub name: Option<String>,
    pub proto: Option<Protocol>,
    pub unit: Option<Unit>,
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    /// What its scores are multiplied by to make a horse about 400.
    pub scale: Option<f64>,
    /// It thinks in its opponent's time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ponder: bool,
    /// It gets a new process for each game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Ucci,
    Uci,
    /// UCI with the variant option, and ranks from 1 to 10.
    Fairy,
}

/// The unit of a UCCI engine's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    S,
    Ms,
}

impl EngineSpec {
    /// This program, playing with a network at so many nodes a move.
    pub fn chuhe(name: &str, network: &Path, nodes: NonZeroU64) -> Self {
        Self {
            cmd: "self".to_owned(),
            name: Some(name.to_owned()),
            options: vec![("evalfile".to_owned(), network.display().to_string())],
            limits: Limits { nodes: Some(nodes), ..Limits::default() },
            ..Self::default()
        }
    }

    /// Reads `self`, a path or a list. Its own items override those of the lists in `each`, and
    /// `limits` apply unless it has some of its own.
    pub fn parse(text: &str, each: &[String], limits: Limits) -> Result<Self, String> {
        let mut own = items(text);
        if Path::new(text).is_file() || !text.contains('=') {
            own = vec![format!("cmd={text}")];
        } else if let Some(first) = own.first_mut().filter(|first| !first.contains('=')) {
            first.insert_str(0, "cmd=");
        }
        let (mut spec, mut odds) = (Self::default(), 1.0);
        let mut limits = limits;
        for list in [each.iter().flat_map(|list| items(list)).collect(), own] {
            list.iter().try_for_each(|item| spec.set(item, &mut odds))?;
            limits = std::mem::take(&mut spec.limits).or(limits);
        }
        if spec.cmd.is_empty() {
            return Err("it names no program: add cmd=PATH".to_owned());
        }
        Ok(Self { limits: limits.scaled(odds), ..spec })
    }

    fn set(&mut self, item: &str, odds: &mut f64) -> Result<(), String> {
        let no_key = || format!("`{item}` is not KEY=VALUE (write a comma in a value as `,,`)");
        let (key, value) = item.split_once('=').ok_or_else(no_key)?;
        if item.contains(char::is_control) {
            return Err(format!("{item:?} holds a control character"));
        }
        let factor = || match parse_value(key, value)? {
            factor @ 0.001..=1000.0 => Ok(factor),
            _ => Err(format!("{key} must be from 0.001 to 1000")),
        };
        let word = value.trim().to_ascii_lowercase();
        let switch = || match &*word {
            "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(format!("{key} is on or off")),
        };
        match key.trim() {
            "cmd" => self.cmd = value.to_owned(),
            "name" => self.name = Some(value.trim().to_owned()).filter(|name| !name.is_empty()),
            "dir" => self.dir = Some(value.to_owned()),
            "arg" => self.args.push(value.to_owned()),
            "args" => self.args.extend(value.split_whitespace().map(str::to_owned)),
            "proto" => {
                self.proto = Some(match &*word {
                    "ucci" => Protocol::Ucci,
                    "uci" => Protocol::Uci,
                    "fairy" => Protocol::Fairy,
                    _ => return Err("proto is ucci, uci or fairy".to_owned()),
                });
            }
            "unit" if word == "s" => self.unit = Some(Unit::S),
            "unit" if word == "ms" => self.unit = Some(Unit::Ms),
            "unit" => return Err("unit is s or ms".to_owned()),
            "ponder" => self.ponder = switch()?,
            "restart" => self.restart = switch()?,
            "st" => {
                let time = millis(&word).and_then(|time| NonZeroU32::new(time.try_into().ok()?));
                self.limits.movetime = Some(time.ok_or("st is a number of seconds, such as 0.5")?);
            }
            "tc" => self.limits.tc = Some(parse_value(key, value)?),
            "movetime" => self.limits.movetime = Some(parse_value(key, value)?),
            "nodes" => self.limits.nodes = Some(parse_value(key, value)?),
            "depth" => self.limits.depth = Some(parse_value(key, value)?),
            "odds" => *odds = factor()?,
            "scale" => self.scale = Some(factor()?),
            key => match key.strip_prefix("option.").filter(|name| !name.is_empty()) {
                Some(name) => {
                    self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                    self.options.push((name.to_owned(), value.to_owned()));
                }
                None => return Err(format!("`{key}` is none of {KEYS}")),
            },
        }
        Ok(())
    }

    /// What to call it until it has given its name.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.cmd)
    }

    /// The files and folders that its options name, each as it is spelled and where it is found:
    /// in the folder that the engine runs in, or beside its program.
    pub fn option_files(&self) -> Vec<(&str, PathBuf)> {
        let home = PathBuf::from(self.dir.as_deref().unwrap_or_default());
        let beside = self.program().ok().and_then(|program| Some(program.parent()?.to_owned()));
        // A log changes as it plays, and so does the folder that we write in.
        let is_ours = |path: &Path| path.canonicalize().ok() == Path::new(".").canonicalize().ok();
        let locate = |name: &str| {
            let file = beside.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
            let path = home.join(name);
            if path.is_file() || path.is_dir() && !is_ours(&path) { Some(path) } else { file }
        };
        let read = self.options.iter().filter(|(option, _)| !option.to_lowercase().contains("log"));
        (read.flat_map(|(_, value)| value.split(';')).map(|name| name.trim().trim_matches('"')))
            .filter(|name| !name.is_empty())
            .filter_map(|name| Some((name, locate(name)?)))
            .collect()
    }

    /// The file that `cmd` names: in the engine's folder, in the current one, or on the `PATH`.
    pub fn program(&self) -> io::Result<PathBuf> {
        if self.cmd == "self" {
            return env::current_exe();
        }
        let mut folders: Vec<PathBuf> = self.dir.iter().map(PathBuf::from).collect();
        folders.push(PathBuf::new());
        if !self.cmd.contains(path::is_separator) {
            folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        }
        let names = [self.cmd.clone(), format!("{}{}", self.cmd, env::consts::EXE_SUFFIX)];
        let mut files = folders.iter().flat_map(|at| names.iter().map(|name| at.join(name)));
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such file");
        path::absolute(files.find(|file| file.is_file()).ok_or_else(missing)?)
    }

    pub fn command(&self) -> io::Result<Command> {
        let program = self.program()?;
        // Linux can still run this very program after a rebuild has replaced its file.
        let replaced = cfg!(target_os = "linux") && self.cmd == "self" && !program.exists();
        let mut command = Command::new(if replaced { "/proc/self/exe".into() } else { program });
        command.args(&self.args);
        match &self.dir {
            Some(dir) if Path::new(dir).is_dir() => _ = command.current_dir(dir),
            Some(dir) => return Err(io::Error::other(format!("there is no folder {dir}"))),
            None => {}
        }
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, each: &str) -> Result<EngineSpec, String> {
        let limits = Limits { tc: "10+0.1".parse().ok(), ..Limits::default() };
        EngineSpec::parse(text, &[each.to_owned()], limits)
    }

    #[test]
    fn a_list_splits_each_item_at_its_first_equals_sign() {
        let spec = parse("self,option.Eval File=a=b,,c,args=-x -y,arg=p q,proto=UCI", "").unwrap();
        assert_eq!((spec.cmd.as_str(), spec.proto), ("self", Some(Protocol::Uci)));
        assert_eq!(spec.options, [("Eval File".to_owned(), "a=b,c".to_owned())]);
        assert_eq!(spec.args, ["-x", "-y", "p q"]);
        assert_eq!(parse("my, engine", "").unwrap().cmd, "my, engine");
    }

    #[test]
    fn own_items_override_the_common_ones() {
        let spec = parse("cmd=x,option.hash=8,depth=3", "option.Hash=64,nodes=9").unwrap();
        assert_eq!(spec.options, [("hash".to_owned(), "8".to_owned())]);
        assert_eq!(spec.limits.to_string(), "depth 3");
        assert_eq!(parse("cmd=x,odds=2", "").unwrap().limits.to_string(), "20+0.2");
        assert_eq!(parse("cmd=x,st=0.25", "").unwrap().limits.to_string(), "250 ms a move");
    }

    #[test]
    fn mistakes_are_named() {
        for (text, problem) in [
            ("name=x", "no program"),
            ("cmd=x,hash=1", "`hash` is none of"),
            ("cmd=x,y", "`y` is not KEY=VALUE"),
            ("cmd=x,nodes=0", "nodes=0"),
            ("cmd=x,st=0", "st is a number"),
            ("cmd=x,ponder=2", "ponder is on or off"),
            ("cmd=x,odds=nan", "odds must be"),
            ("cmd=x,option.a=b\nquit", "control character"),
        ] {
            assert!(parse(text, "").unwrap_err().contains(problem), "{text}");
        }
    }
}

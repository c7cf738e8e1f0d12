//! Before game 1: each engine must start, accept its options and find a move.

use super::handshake::Handshake;
use super::player::{Identity, Player, Profile};
use super::process::RunControl;
use super::settings::{EngineSpec, Timeouts};
use crate::language::say;
use crate::protocol::{ClockUnit, Dialect, OptionType, option_names};
use crate::rules::Rules;

/// Words with which engines report trouble. Neither protocol has a reply for it.
const TROUBLE: [&str; 14] = [
    "error",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
    "fail",
    "invalid",
    "unknown",
    "no such",
    "not found",
    "refus",
    "unsupported",
    ", not '",
];

/// What the trial of an engine has shown.
pub struct Trial {
    pub profile: Profile,
    pub warnings: Vec<String>,
    /// How its games may differ from what the settings say.
    pub caveat: Option<String>,
}

/// Tries an engine, and gives it a name that none of the `others` has.
pub fn run(
    spec: &EngineSpec,
    others: &[Identity],
    rules: Rules,
    timeouts: Timeouts,
    control: &RunControl,
) -> Result<Trial, String> {
    let (mut player, handshake) = Player::launch(spec, None, timeouts, control)?;
    let (mut remarks, label) = (Vec::new(), spec.label());
    let searched = player.try_out(handshake.setup(spec, player.syntax, rules), &mut remarks);
    remarks.retain(|remark| TROUBLE.iter().any(|word| remark.to_lowercase().contains(word)));
    let (refusals, troubles): (Vec<_>, Vec<_>) =
        remarks.iter().cloned().partition(|remark| refuses_option(remark, spec, &handshake));
    match searched {
        Err(why) if remarks.is_empty() => return Err(format!("cannot start {label}: {why}")),
        Err(why) => return Err(format!("cannot start {label}: {why}. It said:{}", list(&remarks))),
        Ok(()) if refusals.is_empty() => {}
        Ok(()) => return Err(format!("{label} refuses an option. It said:{}", list(&refusals))),
    }

    let (mut profile, syntax) = (player.profile.clone(), player.syntax);
    player.quit();
    let own_name = profile.identity.name.clone();
    for copy in 2.. {
        if others.iter().all(|taken| taken.name != profile.identity.name) {
            break;
        }
        profile.identity.name = format!("{own_name} ({copy})");
    }
    let name = &profile.identity.name;
    let doubts = spec.options.iter().filter_map(|(option, value)| doubt(option, value, &handshake));
    let mut warnings: Vec<_> = doubts.map(|doubt| format!("{name} {doubt}")).collect();
    warnings.extend(troubles.iter().map(|remark| format!("{name} says: {remark}")));
    if syntax.clock_unit == ClockUnit::Seconds && spec.limits.is_timed() {
        warnings.push(format!("{name} is told its time in whole seconds, rounded down"));
    }
    let takes_one_limit = syntax.dialect == Dialect::Ucci && !handshake.is_chuhe();
    let caveat = spec
        .limits
        .first_of_several()
        .filter(|_| takes_one_limit)
        .map(|first| say::one_limit(name, first).english);
    Ok(Trial { profile, warnings, caveat })
}

fn list(remarks: &[String]) -> String {
    remarks.iter().flat_map(|remark| ["\n  ", remark]).collect()
}

/// Whether a report of trouble is about one of the user's options.
fn refuses_option(remark: &str, spec: &EngineSpec, handshake: &Handshake) -> bool {
    let remark = remark.to_lowercase();
    let mentions = |text: &str| {
        let text = text.to_lowercase();
        let is_word = |at: usize| {
            !remark[..at].ends_with(char::is_alphanumeric)
                && !remark[at + text.len()..].starts_with(char::is_alphanumeric)
        };
        text.contains(char::is_alphabetic) && remark.match_indices(&text).any(|(at, _)| is_word(at))
    };
    spec.options.iter().any(|(name, value)| {
        let sent = handshake.option(name).map_or(name, |option| &option.name);
        remark.starts_with("error") || mentions(sent) || value.split(';').any(mentions)
    })
}

/// What is wrong with an option by the engine's own declarations, since most ignore it in silence.
fn doubt(name: &str, value: &str, handshake: &Handshake) -> Option<String> {
    let Some(option) = handshake.option(name) else {
        // Chuhe takes the options of either dialect in both.
        let is_known = handshake.is_chuhe() && !option_names(name).is_empty();
        return (!is_known).then(|| format!("declares no option {name}"));
    };
    let allowed = match &option.kind {
        &OptionType::Spin { min: Some(min), max: Some(max) }
            if !value.trim().parse().is_ok_and(|number| (min..=max).contains(&number)) =>
        {
            format!("from {min} to {max}")
        }
        OptionType::Combo(choices) if !choices.iter().any(|c| c.eq_ignore_ascii_case(value)) => {
            format!("one of {}", choices.join(", "))
        }
        _ => return None,
    };
    Some(format!("declares that {} is {allowed}, not {value}", option.name))
}

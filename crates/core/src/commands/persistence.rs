//! Commands that write the RDB and the AOF.

use super::call::{Answer, Call, syntax_error};
use crate::persistence::{self, Job, Persisting};
use crate::reply::Reply;

fn job(c: &Call) -> Option<Job> {
    c.server.whole().persistence().job()
}

fn refuse_second_save(c: &Call) -> Result<(), Reply> {
    if job(c) == Some(Job::Save) { Err(Reply::err("Background save already in progress")) } else { Ok(()) }
}

pub fn save(c: &mut Call) -> Answer {
    refuse_second_save(c)?;
    persistence::save(c.server);
    Ok(Reply::ok())
}

pub fn bgsave(c: &mut Call) -> Answer {
    let schedules = match &c.args[1..] {
        [] => false,
        [_] if c.word(1) == b"schedule" => true,
        _ => return Err(syntax_error()),
    };
    refuse_second_save(c)?;
    let is_deferred = c.server.is_executing() && c.server.rules().exec_defers_saving;
    if job(c).is_some() && !schedules && !is_deferred {
        return Err(Reply::err(
            "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to \
             schedule a BGSAVE whenever possible.",
        ));
    }
    let outcome = start(c);
    persistence::save_in_background(c.server);
    Ok(Reply::Status(format!("Background saving {outcome}")))
}

fn start(c: &Call) -> &'static str {
    if persistence::may_fork(c.server) { "started" } else { "scheduled" }
}

pub fn bgrewriteaof(c: &mut Call) -> Answer {
    if job(c) == Some(Job::Rewrite) {
        return Err(Reply::err("Background append only file rewriting already in progress"));
    }
    let outcome = start(c);
    persistence::rewrite_aof(c.server);
    Ok(Reply::Status(format!("Background append only file rewriting {outcome}")))
}

pub fn lastsave(c: &mut Call) -> Answer {
    Ok(Reply::Integer(c.server.whole().last_save().secs()))
}

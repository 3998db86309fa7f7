//! Commands about the files, replication and the cluster.

use super::call::{Answer, Call, syntax_error};
use crate::Reply;
use crate::cluster::{SLOTS, slot};
use crate::fork::Job;

fn job(c: &Call) -> Option<Job> {
    c.server.child.as_ref().map(|child| child.job)
}

fn refuse_second_save(c: &Call) -> Result<(), Reply> {
    if job(c) == Some(Job::Save) { Err(Reply::err("Background save already in progress")) } else { Ok(()) }
}

pub fn save(c: &mut Call) -> Answer {
    refuse_second_save(c)?;
    c.server.save(c.o);
    Ok(Reply::ok())
}

pub fn bgsave(c: &mut Call) -> Answer {
    let schedules = match &c.args[1..] {
        [] => false,
        [_] if c.word(1) == b"schedule" => true,
        _ => return Err(syntax_error()),
    };
    refuse_second_save(c)?;
    let is_deferred = c.server.is_executing && c.server.rules().exec_defers_saving;
    if job(c).is_some() && !schedules && !is_deferred {
        return Err(Reply::err(
            "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to \
             schedule a BGSAVE whenever possible.",
        ));
    }
    let outcome = start(c);
    c.server.save_in_background(c.o);
    Ok(Reply::Status(format!("Background saving {outcome}")))
}

fn start(c: &Call) -> &'static str {
    if c.server.may_fork() { "started" } else { "scheduled" }
}

pub fn bgrewriteaof(c: &mut Call) -> Answer {
    if job(c) == Some(Job::Rewrite) {
        return Err(Reply::err("Background append only file rewriting already in progress"));
    }
    let outcome = start(c);
    c.server.rewrite_aof(c.o);
    Ok(Reply::Status(format!("Background append only file rewriting {outcome}")))
}

pub fn lastsave(c: &mut Call) -> Answer {
    Ok(Reply::Integer(c.server.disk.saved_at.unwrap_or(c.server.booted).secs()))
}

pub fn replicaof(c: &mut Call) -> Answer {
    if c.server.shard.is_some() {
        return Err(Reply::err("REPLICAOF not allowed in cluster mode."));
    }
    if (c.word(1).as_slice(), c.word(2).as_slice()) != (b"no", b"one") {
        return Err(Reply::err("Keyfall has no network. The directive @replica attaches a replica"));
    }
    c.server.promote(c.o);
    Ok(Reply::ok())
}

fn require_cluster(c: &Call) -> Result<(), Reply> {
    c.server.shard.as_ref().map(drop).ok_or_else(|| Reply::err("This instance has cluster support disabled"))
}

pub fn keyslot(c: &mut Call) -> Answer {
    require_cluster(c).map(|()| Reply::Integer(slot(&c.args[2]).into()))
}

pub fn countkeysinslot(c: &mut Call) -> Answer {
    require_cluster(c)?;
    let wanted = u16::try_from(c.integer(2)?).ok().filter(|&slot| slot < SLOTS);
    let wanted = wanted.ok_or_else(|| Reply::err("Invalid slot"))?;
    Ok(Reply::count(c.server.slots().filter(|&(_, slot)| slot == wanted).count()))
}

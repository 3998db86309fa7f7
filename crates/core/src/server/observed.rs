//! A server at work, with whoever is watching. This is what each algorithm is handed, and it lends each its own part.

use std::ops::{Deref, DerefMut};

use super::Server;
use crate::client::Client;
use crate::cron::{Cron, Ticking};
use crate::evict::{Evicting, Evictor, usage};
use crate::expire::active::{ActiveExpiry, Expiring};
use crate::keyspace::{Keys, Keyspace, Report};
use crate::lookup::Looking;
use crate::persistence::{ForkStep, Persistence, Persisting};
use crate::replication::Record;
use crate::step::Step;
use crate::store::{LruField, Subject};

/// Hears each step, and may look at the server as it is at that instant.
pub trait Observer {
    fn step(&mut self, server: &Server, step: Step);

    fn is_listening(&self) -> bool {
        true
    }
}

/// The observer that compiles away.
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn step(&mut self, _: &Server, _: Step) {}

    #[inline(always)]
    fn is_listening(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Server, Step)> Observer for F {
    fn step(&mut self, server: &Server, step: Step) {
        self(server, step);
    }
}

pub(crate) struct Observed<'a, O: ?Sized = dyn Observer + 'a> {
    server: &'a mut Server,
    observer: &'a mut O,
}

impl Server {
    #[inline(always)]
    pub(crate) fn observed<'a, O: Observer + ?Sized>(&'a mut self, observer: &'a mut O) -> Observed<'a, O> {
        Observed { server: self, observer }
    }
}

impl<O: Observer + ?Sized> Observed<'_, O> {
    /// All of the server, to read.
    #[inline(always)]
    pub fn whole(&self) -> &Server {
        self.server
    }

    #[inline(always)]
    pub fn client(&mut self) -> &mut Client {
        &mut self.server.client
    }

    /// Does work whose steps are of no interest.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Observed<Unobserved>) -> T) -> T {
        work(&mut self.server.observed(&mut Unobserved))
    }
}

impl<O: ?Sized> Deref for Observed<'_, O> {
    type Target = Keyspace;

    #[inline(always)]
    fn deref(&self) -> &Keyspace {
        &self.server.keyspace
    }
}

impl<O: ?Sized> DerefMut for Observed<'_, O> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Keyspace {
        &mut self.server.keyspace
    }
}

impl<O: Observer + ?Sized, S: Into<Step>> Report<S> for Observed<'_, O> {
    #[inline(always)]
    fn reporter(&mut self) -> (&Keyspace, impl FnMut(S)) {
        let server = &*self.server;
        let observer = &mut *self.observer;
        (&server.keyspace, move |step: S| observer.step(server, step.into()))
    }
}

impl<O: Observer + ?Sized> Keys for Observed<'_, O> {
    #[inline(always)]
    fn new_field(&self) -> LruField {
        usage::new_field(self)
    }

    fn stamp(&mut self, subject: Subject) {
        usage::stamp(self, subject);
    }

    fn copy_on_write(&mut self, subject: Subject, wholly: bool) {
        let Server { keyspace, persistence, .. } = self.server;
        if let Some(bytes) = persistence.child.as_mut().and_then(|child| child.copy_pages(keyspace, subject, wholly)) {
            self.report(ForkStep::Copied { subject, bytes });
        }
    }

    fn copy_all_on_write(&mut self, db: usize) {
        if let Some(child) = &mut self.server.persistence.child {
            child.copy_database(&self.server.keyspace, db);
        }
    }

    fn append_to_aof(&mut self, record: Record) {
        if let Some(aof) = &mut self.server.persistence.aof {
            aof.append(record, &self.server.keyspace);
        }
    }
}

impl<O: Observer + ?Sized> Looking for Observed<'_, O> {}

impl<O: Observer + ?Sized> Expiring for Observed<'_, O> {
    #[inline(always)]
    fn active_expiry(&mut self) -> &mut ActiveExpiry {
        &mut self.server.active_expiry
    }
}

impl<O: Observer + ?Sized> Evicting for Observed<'_, O> {
    #[inline(always)]
    fn is_observed(&self) -> bool {
        self.observer.is_listening()
    }

    #[inline(always)]
    fn evictor(&mut self) -> &mut Evictor {
        &mut self.server.evictor
    }
}

impl<O: Observer + ?Sized> Persisting for Observed<'_, O> {
    fn persistence(&mut self) -> &mut Persistence {
        &mut self.server.persistence
    }

    fn is_executing(&self) -> bool {
        self.server.client.is_executing
    }
}

impl<O: Observer + ?Sized> Ticking for Observed<'_, O> {
    fn cron(&mut self) -> &mut Cron {
        &mut self.server.cron
    }

    fn connections(&self) -> u32 {
        self.server.connections
    }

    fn sweeps(&self) -> bool {
        self.server.sweeps()
    }
}

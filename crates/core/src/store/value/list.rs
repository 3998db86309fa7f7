//! Lists: one listpack while they fit in 8 kB, and then a quicklist, which is a chain of listpacks.

use std::collections::VecDeque;

use super::{Encoding, listpack};
use crate::allowance::VECTOR;
use crate::profile::layout::{Layout, allocation};
use crate::units::Bytes;

/// `list-max-listpack-size -2`.
const NODE_LIMIT: u64 = 8192;
/// What Redis reckons that an element adds to a node, besides its bytes.
const ELEMENT_ESTIMATE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

impl End {
    fn push<T>(self, queue: &mut VecDeque<T>, item: T) {
        if self == End::Left { queue.push_front(item) } else { queue.push_back(item) }
    }

    fn pop<T>(self, queue: &mut VecDeque<T>) -> Option<T> {
        if self == End::Left { queue.pop_front() } else { queue.pop_back() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub items: VecDeque<Vec<u8>>,
    /// The size of each listpack.
    nodes: VecDeque<u64>,
    allocated: Bytes,
    chained: bool,
}

impl List {
    pub(crate) fn push(&mut self, end: End, items: &[Vec<u8>]) {
        let added: u64 = items.iter().map(|item| item.len() as u64).sum();
        self.chained |= self.nodes.front().unwrap_or(&listpack::EMPTY) + added > NODE_LIMIT;
        for item in items {
            let mut node = self.take_node(end);
            if self.chained && node + item.len() as u64 + ELEMENT_ESTIMATE > NODE_LIMIT {
                self.put_node(end, std::mem::replace(&mut node, listpack::EMPTY));
            }
            self.put_node(end, node + listpack::entry(item));
            end.push(&mut self.items, item.clone());
        }
    }

    pub(crate) fn pop(&mut self, end: End) -> Option<Vec<u8>> {
        let item = end.pop(&mut self.items)?;
        let node = self.take_node(end);
        self.put_node(end, node - listpack::entry(&item));
        // Going back only at half the limit keeps a list near it from converting to and fro.
        self.chained &= !(self.nodes.len() == 1 && self.nodes[0] <= NODE_LIMIT / 2);
        Some(item)
    }

    fn take_node(&mut self, end: End) -> u64 {
        end.pop(&mut self.nodes).inspect(|&node| self.allocated -= allocation(node)).unwrap_or(listpack::EMPTY)
    }

    fn put_node(&mut self, end: End, node: u64) {
        if node > listpack::EMPTY {
            self.allocated += allocation(node);
            end.push(&mut self.nodes, node);
        }
    }

    pub(super) fn node_count(&self) -> u64 {
        self.nodes.len() as u64
    }

    pub(super) fn encoding(&self) -> Encoding {
        if self.chained { Encoding::Quicklist } else { Encoding::Listpack }
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        self.allocated + Bytes(VECTOR * self.items.len() as u64)
    }

    pub(super) fn memory(&self, layout: &Layout) -> Bytes {
        let headers = layout.quicklist_header + layout.quicklist_node.times(self.node_count());
        self.allocated + if self.chained { headers } else { Bytes(0) }
    }
}

//! A thing that fits a lock. A lock names its key in its `key` slot.

class("key", "thing", #{ aliases: ["key"] });

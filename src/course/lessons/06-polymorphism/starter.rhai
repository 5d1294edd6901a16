class("sheep", "animal", #{ emoji: "🐑" });

// Write the sheep's methods here.

/// A list of the sounds that `animals` make, in order.
fn chorus(animals) {
    // Send each the same message.
}

// Write `ram` here.

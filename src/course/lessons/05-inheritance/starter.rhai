// The class `ticket` is in the world already. Declare each class above its subclasses.

// Write `first_class` here.

// Write `cabin` here.

// Write `group_ticket` here.

package dev.ninegrid.server.store.account;

/** A privilege that an operator grants to an account. */
public enum Role {
    MODERATOR,
    ADMIN,
    /** May see and steer whole zones from the workbench. No other role implies it. */
    DEBUG
}

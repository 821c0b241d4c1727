package dev.ninegrid.server.store.account;

public enum Role {
    MODERATOR,
    ADMIN,
    /** May see and steer whole zones from the workbench. No other role implies it. */
    DEBUG
}

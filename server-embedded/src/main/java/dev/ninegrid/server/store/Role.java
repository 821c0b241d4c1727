package dev.ninegrid.server.store;

public enum Role {
    MODERATOR,
    ADMIN
}

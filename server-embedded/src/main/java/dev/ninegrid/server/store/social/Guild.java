package dev.ninegrid.server.store.social;

import java.util.Map;

/**
 * A guild, as it was when it was read.
 *
 * @param members the members' names by account id, in the order of joining
 */
public record Guild(long id, String name, Map<Long, String> members) {}

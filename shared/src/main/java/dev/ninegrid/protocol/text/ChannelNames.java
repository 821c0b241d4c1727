package dev.ninegrid.protocol.text;

/** The names of the chat's channels. A room's channel is its name prefixed with {@link #ROOM}. */
public final class ChannelNames {
    public static final String NEARBY = "nearby";
    public static final String MAP = "map";
    public static final String WORLD = "world";
    public static final String WHISPER = "whisper";
    public static final String PARTY = "party";
    public static final String GUILD = "guild";
    public static final String SYSTEM = "system";
    public static final String ROOM = "#";

    private ChannelNames() {}
}

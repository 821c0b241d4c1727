package dev.ninegrid.fx.settings;

/** How loud the game is. Each value is a percentage, and is clamped to 0 to 100. The master scales the other two. */
public record Volumes(int master, int music, int effects) {
    public static final Volumes DEFAULT = new Volumes(80, 60, 80);

    public Volumes {
        master = clamp(master);
        music = clamp(music);
        effects = clamp(effects);
    }

    private static int clamp(int percent) {
        return Math.max(0, Math.min(100, percent));
    }
}

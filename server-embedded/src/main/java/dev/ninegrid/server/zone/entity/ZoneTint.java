package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.TintFade;
import java.time.Duration;
import java.util.regex.Pattern;

/** A zone's tint: its map's, unless the rules have set another. */
public final class ZoneTint {
    private static final Pattern COLOR = Pattern.compile("#[0-9a-fA-F]{6}");
    private static final Duration LONGEST_FADE = Duration.ofDays(1);

    private final ZoneContext context;
    private TintFade fade = TintFade.NONE;
    private boolean setByRules;

    ZoneTint(ZoneContext context) {
        this.context = context;
    }

    public TintFade fade() {
        return fade;
    }

    public boolean isSetByRules() {
        return setByRules;
    }

    public void restore(TintFade savedFade, boolean wasSetByRules) {
        fade = savedFade;
        setByRules = wasSetByRules;
    }

    /** Call when the game's data may have changed. */
    void followMap() {
        if (!setByRules && fade.to() != mapColor()) {
            fade = TintFade.constant(mapColor());
        }
    }

    String target() {
        return "#%06x".formatted(fade.to());
    }

    void set(String color, Duration time) {
        if (!COLOR.matcher(ApiArguments.require(color, "A tint")).matches()) {
            throw new IllegalArgumentException("'" + color + "' is not a tint. Give a colour such as \"#405080\".");
        }
        fadeTo(parse(color), time, true);
    }

    public void reset(Duration time) {
        fadeTo(mapColor(), time, false);
    }

    private void fadeTo(int color, Duration time, boolean byRules) {
        if (ApiArguments.require(time, "A fade's time").isNegative() || time.compareTo(LONGEST_FADE) > 0) {
            throw new IllegalArgumentException("A fade cannot take " + time + ". Give from zero to one day.");
        }
        TintFade before = fade;
        boolean wasSetByRules = setByRules;
        context.transaction().onRollback(() -> restore(before, wasSetByRules));
        setByRules = byRules;
        // Rules that name the same colour in every frame neither hold the fade back nor cause traffic.
        if (time.isZero()) {
            fade = TintFade.constant(color);
        } else if (color != fade.to()) {
            fade = new TintFade(fade.colorAt(context.frame()), color, context.frame(), (int) FrameRate.framesIn(time));
        }
    }

    private int mapColor() {
        String color = context.game().data().map(context.map().name()).tint();
        return color.isEmpty() ? TintFade.WHITE : parse(color);
    }

    private static int parse(String color) {
        return Integer.parseInt(color.substring(1), 16);
    }
}

package dev.ninegrid.fx.sprite;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.geometry.Point2D;

/**
 * The sprites that one unit shows, as its kind and attributes decide. It is kept from one render pass to the next, since
 * looking all this up again is a large part of drawing a crowd.
 */
public final class UnitLook {
    private final GameAssets assets;
    private final Unit source;
    private final GameData.UnitKind kind;
    private final List<String> sprites;
    private final int standingHeight;
    private final int shadow;

    // The last request for a clip, and its result.
    private String animation = "";
    private ScreenDirection direction = ScreenDirection.DOWN;
    private boolean leftward;
    private Optional<AnimationClip> clip = Optional.empty();

    public UnitLook(GameAssets assets, View view, Unit unit) {
        this.assets = assets;
        source = unit;
        kind = assets.data().kind(unit.kind());
        sprites = spritesOf(
                kind,
                name -> assets.game().attribute(view, unit, name).orElse(""),
                assets.data().sprites().keySet());
        standingHeight =
                sprites.stream().mapToInt(assets::standingHeightOf).max().orElse(0);
        shadow = sprites.stream()
                .mapToInt(name -> Objects.requireNonNull(assets.data().sprites().get(name))
                        .shadow())
                .filter(width -> width > 0)
                .findFirst()
                .orElse(0);
    }

    /**
     * Lists the sprite of a {@code sprite_when} flag alone, or else the kind's own and its layers, lowest first. A layer
     * that names no known sprite is left out.
     */
    static List<String> spritesOf(GameData.UnitKind kind, Function<String, Object> attributes, Set<String> known) {
        for (Map.Entry<String, String> when : kind.spritesWhen().entrySet()) {
            if (attributes.apply(when.getKey()) instanceof Boolean set && set) {
                return List.of(when.getValue());
            }
        }
        var sprites = new ArrayList<String>();
        if (!kind.sprite().isEmpty()) {
            sprites.add(kind.sprite());
        }
        for (String layer : kind.layers()) {
            if (attributes.apply(layer) instanceof String name && known.contains(name)) {
                sprites.add(name);
            }
        }
        return List.copyOf(sprites);
    }

    /** Whether it still holds for a later state of its unit. Owner-only attributes are not compared. */
    public boolean isCurrent(GameAssets currentAssets, Unit unit) {
        return assets == currentAssets
                && source.kind().equals(unit.kind())
                && source.attributes().equals(unit.attributes());
    }

    public GameData.UnitKind kind() {
        return kind;
    }

    /** If not, it is a built-in character, a plain box or a dart. */
    public boolean hasSprite() {
        return !sprites.isEmpty();
    }

    List<String> sprites() {
        return sprites;
    }

    /** From a frame's lower edge to its highest pixel, in its pixels. */
    public int standingHeight() {
        return standingHeight;
    }

    /** The width of the shadow of the lowest sprite that has one. */
    public int shadow() {
        return shadow;
    }

    /** Empty if none of its sprites has the animation, or the art is not downloaded yet. */
    public Optional<AnimationClip> clip(String wanted, Point2D facing) {
        ScreenDirection heading = ScreenDirection.along(facing.getX(), facing.getY());
        if (!wanted.equals(animation) || heading != direction || (facing.getX() < 0) != leftward) {
            animation = wanted;
            direction = heading;
            leftward = facing.getX() < 0;
            clip = assets.clip(sprites, wanted, facing);
        }
        return clip;
    }
}

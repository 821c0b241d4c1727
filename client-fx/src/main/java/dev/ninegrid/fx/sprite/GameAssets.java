package dev.ninegrid.fx.sprite;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.ImageConverter;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A game's data and translations, with its art once that is downloaded. Images are converted on first use. */
public final class GameAssets {
    /** The most pixels that flattened layers may take: 32 MB. */
    private static final long MAX_COMPOSITE_PIXELS = 8L << 20;

    private static final Point2D TOWARD_VIEWER = new Point2D(0, 1);

    private final LayerCompositor compositor = new LayerCompositor(this::clip, MAX_COMPOSITE_PIXELS);
    private final Portraits portraits = new Portraits();
    private final GameInfo game;
    private final GameTranslator translator;
    private final @Nullable GameArt art;
    private final Map<ClipKey, List<Bitmap>> rows = new HashMap<>();
    private final Map<String, Optional<Image>> icons = new HashMap<>();
    private final Map<String, Integer> standingHeights = new HashMap<>();

    private record ClipKey(String sprite, GameData.SpriteAnimation animation, int direction) {}

    public GameAssets(GameInfo game, @Nullable GameArt art) {
        this.game = game;
        this.art = art;
        translator = new GameTranslator(game.data());
    }

    public GameInfo game() {
        return game;
    }

    public GameData data() {
        return game.data();
    }

    public GameTranslator translator() {
        return translator;
    }

    /** Keeps the old art with a reloaded game's data, so that units stay visible until the new art is downloaded. */
    public GameAssets withOldArtFor(GameInfo next) {
        return new GameAssets(next, art);
    }

    public Optional<Image> icon(String name) {
        return icons.computeIfAbsent(
                name,
                first -> Optional.ofNullable(art)
                        .flatMap(images -> images.image(name))
                        .map(ImageConverter::toFx));
    }

    /**
     * A sprite standing and facing the viewer, cropped and fitted into a square of that many pixels. Empty if there is no
     * such sprite, or its image is not downloaded yet.
     */
    public Optional<Image> portrait(String sprite, int side) {
        return portrait(List.of(sprite), side);
    }

    /** A unit as it looks now, framed as by {@link #portrait(String, int)}. */
    public Optional<Image> portrait(View view, Unit unit, CharacterSheet characters, int side) {
        var look = new UnitLook(this, view, unit);
        return !look.hasSprite() && !look.kind().isObstacle()
                ? portraits.of(characters.frameOf(unit.look(), ScreenDirection.DOWN, 0), side)
                : portrait(look.sprites(), side);
    }

    /** Some sprites drawn over each other, lowest first, and framed as by {@link #portrait(String, int)}. */
    public Optional<Image> portrait(List<String> sprites, int side) {
        return clip(sprites, GameData.SpriteSheet.STAND, TOWARD_VIEWER).flatMap(clip -> portraits.of(clip.at(0), side));
    }

    /** The clip of some sprites drawn over each other. Empty if none of them has the animation. */
    Optional<AnimationClip> clip(List<String> sprites, String animationName, Point2D facing) {
        return sprites.size() == 1
                ? clip(sprites.get(0), animationName, facing)
                : compositor.clip(sprites, animationName, facing);
    }

    /** Empty if the sprite has no such animation or its image is not downloaded yet. The direction is on the screen. */
    public Optional<AnimationClip> clip(String name, String animationName, Point2D facing) {
        GameData.SpriteSheet sprite = data().sprites().get(name);
        GameData.SpriteAnimation animation =
                sprite == null ? null : sprite.animations().get(animationName);
        if (sprite == null || animation == null || art == null) {
            return Optional.empty();
        }
        int direction = animation.directions() == 4
                ? ScreenDirection.along(facing.getX(), facing.getY()).row()
                : 0;
        GameArt images = art;
        List<Bitmap> frames = rows.computeIfAbsent(
                new ClipKey(name, animation, direction),
                row -> images.frames(sprite, animation, direction).stream()
                        .map(Bitmap::of)
                        .toList());
        return frames.isEmpty()
                ? Optional.empty()
                : Optional.of(new AnimationClip(
                        frames, animation.perSecond(), animation.directions() == 2 && facing.getX() < 0));
    }

    /** The height from a frame's lower edge to its highest pixel when standing, which places the name just above it. */
    int standingHeightOf(String sprite) {
        return standingHeights.computeIfAbsent(sprite, this::measureStandingHeight);
    }

    private int measureStandingHeight(String sprite) {
        return clip(sprite, GameData.SpriteSheet.STAND, Point2D.ZERO).stream()
                .flatMap(clip -> clip.frames().stream())
                .mapToInt(frame -> frame.height() - frame.content().y())
                .max()
                .orElse(0);
    }

    public static Color color(String given, Color otherwise) {
        return given.isEmpty() ? otherwise : Color.web(given);
    }
}

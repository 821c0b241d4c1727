package dev.ninegrid.fx.sprite;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.draw.ImageConverter;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A game's data and translations, with its art once that is downloaded. JavaFX images are created on first use. */
public final class GameAssets {
    private final GameInfo game;
    private final GameTranslator translator;
    private final @Nullable GameArt art;
    private final Map<ClipKey, List<Image>> rows = new HashMap<>();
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
        GameData.SpriteSheet sheet = data().sprites().get(sprite);
        GameData.SpriteAnimation stand =
                sheet == null ? null : sheet.animations().get(GameData.SpriteSheet.STAND);
        return sheet == null || stand == null || art == null
                ? Optional.empty()
                : art.frames(sheet, stand, 0).stream().findFirst().flatMap(frame -> Portraits.fit(frame, side));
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
        List<Image> frames = rows.computeIfAbsent(
                new ClipKey(name, animation, direction),
                row -> images.frames(sprite, animation, direction).stream()
                        .map(ImageConverter::toFx)
                        .toList());
        return frames.isEmpty()
                ? Optional.empty()
                : Optional.of(new AnimationClip(
                        frames, animation.perSecond(), animation.directions() == 2 && facing.getX() < 0));
    }

    /** The height from a frame's lower edge to its highest pixel when standing, which places the name just above it. */
    public int standingHeightOf(String sprite) {
        return standingHeights.computeIfAbsent(
                sprite,
                first -> clip(sprite, GameData.SpriteSheet.STAND, Point2D.ZERO).stream()
                        .flatMap(clip -> clip.frames().stream())
                        .mapToInt(GameAssets::standingHeightOf)
                        .max()
                        .orElse(0));
    }

    private static int standingHeightOf(Image frame) {
        int height = (int) frame.getHeight();
        return height
                - IntStream.range(0, height)
                        .filter(y -> IntStream.range(0, (int) frame.getWidth())
                                .anyMatch(x -> frame.getPixelReader().getArgb(x, y) >>> 24 != 0))
                        .findFirst()
                        .orElse(height);
    }

    public static Color color(String given, Color otherwise) {
        return given.isEmpty() ? otherwise : Color.web(given);
    }
}

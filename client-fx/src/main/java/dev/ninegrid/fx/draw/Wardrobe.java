package dev.ninegrid.fx.draw;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.draw.CharacterSheet.Heading;
import dev.ninegrid.fx.language.GameWords;
import dev.ninegrid.game.Art;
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

/** A game's data, with as much of its art as has come. Pictures are made when they are first asked for. */
public final class Wardrobe {
    private final GameInfo game;
    private final GameWords words;
    private final @Nullable Art art;
    private final Map<Row, List<Image>> rows = new HashMap<>();
    private final Map<String, Optional<Image>> icons = new HashMap<>();
    private final Map<String, Integer> statures = new HashMap<>();

    private record Row(String sprite, GameData.Animation animation, int direction) {}

    public Wardrobe(GameInfo game, @Nullable Art art) {
        this.game = game;
        this.art = art;
        words = new GameWords(game.data());
    }

    public GameInfo game() {
        return game;
    }

    public GameData data() {
        return game.data();
    }

    public GameWords words() {
        return words;
    }

    /** So that a reload does not leave everything bare until its art has come. */
    public Wardrobe withOldArtFor(GameInfo next) {
        return new Wardrobe(next, art);
    }

    public Optional<Image> icon(String name) {
        return icons.computeIfAbsent(
                name,
                first -> Optional.ofNullable(art)
                        .flatMap(images -> images.image(name))
                        .map(Pictures::toFx));
    }

    /** Empty if the sprite has no such animation, or its image has not come. The way is a direction on screen. */
    public Optional<Clip> clip(String name, String animationName, Point2D way) {
        GameData.Sprite sprite = data().sprites().get(name);
        GameData.Animation animation =
                sprite == null ? null : sprite.animations().get(animationName);
        if (sprite == null || animation == null || art == null) {
            return Optional.empty();
        }
        int direction = animation.directions() == 4
                ? Heading.along(way.getX(), way.getY()).row()
                : 0;
        Art images = art;
        List<Image> frames = rows.computeIfAbsent(
                new Row(name, animation, direction),
                row -> images.frames(sprite, animation, direction).stream()
                        .map(Pictures::toFx)
                        .toList());
        return frames.isEmpty()
                ? Optional.empty()
                : Optional.of(new Clip(frames, animation.perSecond(), animation.directions() == 2 && way.getX() < 0));
    }

    /** From a frame's lower edge to its highest pixel when standing, so that names sit close above. */
    public int statureOf(String sprite) {
        return statures.computeIfAbsent(
                sprite,
                first -> clip(sprite, GameData.Sprite.STAND, Point2D.ZERO).stream()
                        .flatMap(clip -> clip.frames().stream())
                        .mapToInt(Wardrobe::statureOf)
                        .max()
                        .orElse(0));
    }

    private static int statureOf(Image frame) {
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

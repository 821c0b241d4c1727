package dev.ninegrid.game;

import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code game.json}. Every name that refers to another entry has been checked. An empty string means
 * none.
 *
 * @param id keeps this game's saved data apart from other games'
 * @param title the name that players see, on the window and the start screen
 * @param icon the path of the PNG that goes with the title
 * @param maxRewind how far back range and sight may be checked, to match what an acting player saw
 * @param maps the listed maps; empty on a client, which gets each map's settings with that map
 * @param counters the title for each attribute that is shown as a figure
 * @param translations for each language's tag, the {@link TranslationTemplate}s by their original text
 * @param walls further layers and properties that block, in all its maps
 * @param renamed the new names of what saved data may still call by an old one
 */
public record GameData(
        String id,
        String title,
        String icon,
        String start,
        OptionalLong seed,
        int pixelsPerTile,
        Duration maxRewind,
        Map<String, MapSettings> maps,
        Map<String, SpriteSheet> sprites,
        Map<String, UnitKind> kinds,
        Map<String, Bar> bars,
        Map<String, String> counters,
        Map<String, ItemKind> items,
        Map<String, ActionKind> actions,
        Map<String, EffectKind> effects,
        Map<String, Sound> sounds,
        Map<String, TradingData.ShopKind> shops,
        TradingData.TradeSettings trade,
        Map<String, Map<String, String>> translations,
        WallSettings walls,
        Renames renamed) {
    public static final String FILE = "game.json";
    public static final int MAX_TITLE_LENGTH = 60;
    public static final int NO_CAPACITY = Integer.MAX_VALUE;
    public static final GameData NONE = new GameData(
            "game",
            "",
            "",
            "",
            OptionalLong.empty(),
            16,
            Duration.ofSeconds(1),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            TradingData.TradeSettings.OFF,
            Map.of(),
            new WallSettings(List.of(), List.of()),
            new Renames(Map.of(), Map.of(), Map.of(), Map.of()));

    /**
     * The settings of one map.
     *
     * @param capacity how many players one instance takes
     * @param title what players see in place of its name
     * @param music the name of a sound
     * @param tint the colour of its ambient light, as #rrggbb
     */
    public record MapSettings(int capacity, String title, String music, String tint) {
        public static final MapSettings PLAIN = new MapSettings(NO_CAPACITY, "", "", "");
    }

    /**
     * A sound effect or a piece of music.
     *
     * @param file the path of a WAV or Ogg Vorbis file
     * @param volume from 0 to 1
     * @param range the distance in tiles at which an effect has faded to silence
     */
    public record Sound(String file, double volume, double range) {}

    /** The extra layers and properties that mark walls, named as in Tiled. */
    public record WallSettings(List<String> layers, List<String> properties) {}

    /** Each table maps old names to new ones. */
    public record Renames(
            Map<String, String> maps,
            Map<String, String> kinds,
            Map<String, String> items,
            Map<String, String> attributes) {}

    /** A sheet of frames. A width or height of 0 is the image's. */
    public record SpriteSheet(
            String image, int width, int height, int shadow, Map<String, SpriteAnimation> animations) {
        public static final String STAND = "stand";
        public static final String WALK = "walk";
    }

    /**
     * An animation whose frames lie side by side in one row of the sheet.
     *
     * @param frames 0 for the whole row
     * @param directions 1; 2 if it faces right and is mirrored for left; 4 for rows of down, left, right and up
     */
    public record SpriteAnimation(int row, int frames, int perSecond, int directions) {}

    /**
     * A kind of unit.
     *
     * @param speed in tiles a second
     * @param click the action that a click on it takes
     * @param spritesWhen the sprite to use in place of its own while a flag is set
     * @param saved whether its units outlive a restart
     * @param blocks the size of the wall that each of its units is; null if they are none
     * @param blocksUnless the flag attribute that opens that wall
     * @param seeThrough whether that wall lets sight and projectiles pass
     * @param radius of its body, in thousandths of a tile. At 0 it has none, and keeps the map's radius from walls
     * @param hiddenWhen the flag attribute that hides it from other players
     * @param layers the text attributes that each name a sprite, in drawing order
     * @param light the radius of its light on a tinted map, in tiles; 0 for none
     * @param boss whether its first bar is also shown across the top of the screen
     * @param deadWhen the flag attribute that is set while it is dead
     */
    public record UnitKind(
            String name,
            String sprite,
            double speed,
            String color,
            List<String> bars,
            String click,
            Map<String, String> spritesWhen,
            Map<String, Object> attributes,
            boolean saved,
            @Nullable BoxSize blocks,
            String blocksUnless,
            boolean seeThrough,
            int radius,
            String hiddenWhen,
            ProjectileSettings projectile,
            List<String> layers,
            double light,
            boolean boss,
            String deadWhen) {
        public static final UnitKind PLAIN = new UnitKind(
                "",
                "",
                5,
                "",
                List.of(),
                "",
                Map.of(),
                Map.of(),
                false,
                null,
                "",
                false,
                0,
                "",
                new ProjectileSettings(0, List.of()),
                List.of(),
                0,
                false,
                "");

        public boolean isObstacle() {
            return blocks != null;
        }

        /** The ground that a unit at this position covers while it blocks. Null unless the kind is an obstacle. */
        public @Nullable Bounds boxAt(Position centre) {
            return blocks == null ? null : blocks.around(centre);
        }

        /** The point of a unit to which range is measured: its centre, or for an obstacle the nearest point of its box. */
        public Position nearestPoint(Position centre, Position from) {
            return blocks == null ? centre : blocks.around(centre).clamp(from);
        }

        /** The distance that an action's range must cover: to the edge of the unit's box or body, or to its centre. */
        public int distanceFrom(Position from, Position centre) {
            return Math.max(0, from.distanceTo(nearestPoint(centre, from)) - (blocks == null ? radius : 0));
        }

        /** Whether the unit's centre is visible or, for an obstacle, the nearest point of its box. */
        public boolean isSeen(Position centre, Position from, Predicate<Position> isVisible) {
            return isVisible.test(centre) || (blocks != null && isVisible.test(nearestPoint(centre, from)));
        }
    }

    /** The width and height of an obstacle, in thousandths of a tile. */
    public record BoxSize(int width, int height) {
        Bounds around(Position centre) {
            int left = centre.x() - width / 2;
            int top = centre.y() - height / 2;
            return new Bounds(left, top, left + width, top + height);
        }
    }

    /**
     * How a kind flies when it is launched.
     *
     * @param speed in tiles a second; 0 for the kind's own
     * @param hits the kinds of unit that it hits; empty for all
     */
    public record ProjectileSettings(double speed, List<String> hits) {}

    /**
     * A bar that shows the attribute with the same name. It is full at the value of {@code maxAttribute} or, if that is
     * empty, at {@code max}.
     */
    public record Bar(String title, String maxAttribute, double max, String color) {}

    /** An item that is not tradable can be neither offered to a player nor put into a container. */
    public record ItemKind(String name, String description, String icon, String use, boolean tradable) {}

    /**
     * Something that a player can do.
     *
     * @param range in tiles
     * @param kinds the kinds of unit that it may be aimed at; empty for all
     * @param repeats whether a click on a unit keeps repeating it
     * @param lineOfSight whether it is refused where a wall lies between the player and the target
     * @param inBar whether the action bar has a button for it
     */
    public record ActionKind(
            String title,
            String description,
            String key,
            String icon,
            ActionTarget target,
            double range,
            Duration cooldown,
            List<String> kinds,
            boolean repeats,
            boolean lineOfSight,
            boolean inBar) {
        /** A projectile is a target only for an action that names its kind. */
        public boolean suits(Unit target) {
            return kinds.isEmpty() ? !target.isProjectile() : kinds.contains(target.kind());
        }

        public UserMessage tooFar() {
            return UserMessage.of("That is too far for %s. Go nearer.", UserMessage.gameText(title));
        }

        public UserMessage noSight() {
            return UserMessage.of("%s needs a line of sight, and a wall is in the way.", UserMessage.gameText(title));
        }
    }

    public enum ActionTarget {
        NONE,
        UNIT,
        POINT
    }

    /**
     * What a one-shot event looks like.
     *
     * @param animation of the unit's own sprite
     * @param color of the floating text
     * @param lasts zero for one pass through its frames
     * @param sound the name of the sound that it plays
     */
    public record EffectKind(
            String sprite, EffectAnchor at, String animation, String color, Duration lasts, String sound) {}

    /**
     * Where an effect is drawn: centred on the unit's position, standing on that position, centred on the unit's body,
     * or above its head.
     */
    public enum EffectAnchor {
        GROUND,
        FEET,
        BODY,
        HEAD
    }

    /** Finds a map's settings whatever the letter case, as maps themselves are found. */
    public MapSettings map(String map) {
        return maps.entrySet().stream()
                .filter(listed -> listed.getKey().equalsIgnoreCase(map))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MapSettings.PLAIN);
    }

    /** What players see as a map's name. */
    public String titleOf(String map) {
        String title = map(map).title();
        return title.isEmpty() ? map : title;
    }

    public UnitKind kind(String name) {
        return kinds.getOrDefault(name, UnitKind.PLAIN);
    }

    public boolean hasObstacles() {
        return kinds.values().stream().anyMatch(UnitKind::isObstacle);
    }

    /** The box of a unit as clients know it. Null unless it blocks now. */
    public @Nullable Bounds obstacleOf(Unit unit) {
        return unit.attributes().containsKey(Unit.OPEN)
                ? null
                : kind(unit.kind()).boxAt(unit.position());
    }

    /** The different radii that kinds have, in thousandths of a tile and in rising order. */
    public List<Integer> radii() {
        return kinds.values().stream()
                .map(UnitKind::radius)
                .filter(radius -> radius > 0)
                .distinct()
                .sorted()
                .toList();
    }

    /** Every image that it names. */
    public List<String> images() {
        return Stream.of(
                        sprites.values().stream().map(SpriteSheet::image),
                        items.values().stream().map(ItemKind::icon),
                        actions.values().stream().map(ActionKind::icon))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }
}

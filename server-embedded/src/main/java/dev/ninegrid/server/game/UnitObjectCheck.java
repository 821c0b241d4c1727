package dev.ninegrid.server.game;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds where the maps' unit objects disagree with the game. A developer saves the files one after the other, so a
 * mismatch is only a warning.
 */
final class UnitObjectCheck {
    private static final int MAX_WARNINGS_OF_A_MAP = 20;

    /** Properties that the engine itself reads, and that are therefore not attributes. */
    private static final Set<String> RESERVED =
            Set.of("band", "collides", "destmap", "destentry", "destx", "desty", "exiturl", "playerspawn");

    /** A unit that only touches a wall is moved by about its radius, which is not worth a warning. */
    private static final int HARMLESS_SHIFT = Position.PER_TILE / 2;

    private final GameVersion gameVersion;
    private final InitialValues initialValues;

    /** The map's folder within {@code maps}, since a label has only its file name. */
    private final String folder;

    private final List<UserMessage> found = new ArrayList<>();

    private UnitObjectCheck(GameVersion gameVersion, String map) {
        folder = map.substring(0, map.lastIndexOf('/') + 1);
        this.gameVersion = gameVersion;
        initialValues = new InitialValues(gameVersion);
    }

    /**
     * Lists the faults of the unit objects on all maps.
     *
     * @param withRules false if the game has not been built, so that its attributes are unknown
     */
    public static List<UserMessage> warningsOf(GameVersion gameVersion, boolean withRules) {
        var warnings = new ArrayList<UserMessage>();
        for (ZoneMap zoneMap : gameVersion.maps().values()) {
            var check = new UnitObjectCheck(gameVersion, zoneMap.name());
            for (UnitObject object : zoneMap.unitObjects()) {
                if (check.found.size() > MAX_WARNINGS_OF_A_MAP) {
                    break;
                }
                check.checkUnit(object, zoneMap);
                if (withRules) {
                    object.values().forEach((property, text) -> check.checkProperty(object, property, text));
                }
            }
            check.found.stream().limit(MAX_WARNINGS_OF_A_MAP).forEach(warnings::add);
            if (check.found.size() > MAX_WARNINGS_OF_A_MAP) {
                warnings.add(UserMessage.of(
                        "The units of the map '%s' have more faults. Correct these to see them.", zoneMap.name()));
            }
        }
        return warnings;
    }

    private void checkUnit(UnitObject object, ZoneMap zoneMap) {
        if (gameVersion.kindOf(object).isEmpty()) {
            List<String> kinds = gameVersion.data().kinds().keySet().stream()
                    .filter(kind -> !kind.equals(Unit.PLAYER))
                    .toList();
            warn(
                    object,
                    Area.key(object.kind()).equals(Unit.PLAYER)
                            ? UserMessage.of(
                                    "players come by logging in, so 'unit' cannot be 'player'. Draw a spawn area instead.")
                            : UserMessage.of(
                                    "the kind '%s' is not in \"units\" in game.json, so nothing is spawned."
                                            + " Add it, or correct the property 'unit'; %s.",
                                    UntrustedText.excerpt(object.kind()), GameNames.choices(kinds)));
        }
        if (object.area().name().length() > ApiArguments.MAX_UNIT_NAME_LENGTH) {
            warn(
                    object,
                    UserMessage.of(
                            "its name has over %s characters, so its kind's is used. Shorten it.",
                            ApiArguments.MAX_UNIT_NAME_LENGTH));
        }
        GameData.UnitKind placed =
                gameVersion.data().kind(gameVersion.kindOf(object).orElse(""));
        Position ground = zoneMap.navigation().placement(placed, object.position());
        if (ground.distanceTo(object.position()) > HARMLESS_SHIFT) {
            warn(
                    object,
                    UserMessage.of(
                            "it is in a wall, too near one or off the map, so its unit stands at (%.1f, %.1f)."
                                    + " Move it to open ground.",
                            ground.tileX(), ground.tileY()));
        }
    }

    private void checkProperty(UnitObject object, String property, String text) {
        Optional<Attribute<?>> attribute = initialValues.attributeFor(property);
        if (attribute.isEmpty() && !RESERVED.contains(Area.key(property))) {
            List<String> names = gameVersion.rules().attributes().stream()
                    .map(Attribute::name)
                    .toList();
            warn(
                    object,
                    UserMessage.of(
                            "the property '%s' is not an attribute of the rules. Declare it there, or correct its name; %s.",
                            UntrustedText.excerpt(property), GameNames.choices(names)));
        } else if (attribute.isPresent()
                && initialValues.parse(attribute.get(), text).isEmpty()) {
            warn(
                    object,
                    UserMessage.of(
                            "the property '%s' is '%s', which its attribute cannot hold. Set it to %s.",
                            UntrustedText.excerpt(property),
                            UntrustedText.excerpt(text),
                            InitialValues.expectedFor(attribute.get())));
        }
    }

    private void warn(UnitObject object, UserMessage causeAndRemedy) {
        found.add(UserMessage.of("%s%s: %s", folder, object.label(), causeAndRemedy));
    }
}

package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.Names;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds where the maps' unit objects disagree with the game. Its files are saved one after the other, so these are only warnings. */
public final class UnitObjectCheck {
    private static final int MAX_WARNINGS_OF_A_MAP = 20;

    /** Properties that mean something to the map itself. */
    private static final Set<String> RESERVED =
            Set.of("band", "collides", "destmap", "destentry", "destx", "desty", "exiturl", "playerspawn");

    /** A unit that only touches a wall is moved by about its radius, which is not worth a warning. */
    private static final int HARMLESS_SHIFT = Position.PER_TILE / 2;

    private final Edition edition;
    private final FirstValues firstValues;
    private final List<String> found = new ArrayList<>();

    private UnitObjectCheck(Edition edition) {
        this.edition = edition;
        firstValues = new FirstValues(edition);
    }

    /**
     * Lists the faults of the unit objects on all maps.
     *
     * @param withRules false if the game has not been built, so that its attributes are unknown
     */
    public static List<String> warningsOf(Edition edition, boolean withRules) {
        var warnings = new ArrayList<String>();
        for (Terrain terrain : edition.terrains().values()) {
            var check = new UnitObjectCheck(edition);
            for (UnitObject object : terrain.unitObjects()) {
                if (check.found.size() > MAX_WARNINGS_OF_A_MAP) {
                    break;
                }
                check.checkUnit(object, terrain);
                if (withRules) {
                    object.values().forEach((property, text) -> check.checkProperty(object, property, text));
                }
            }
            check.found.stream().limit(MAX_WARNINGS_OF_A_MAP).forEach(warnings::add);
            if (check.found.size() > MAX_WARNINGS_OF_A_MAP) {
                warnings.add(
                        "The units of the map '" + terrain.name() + "' have more faults. Correct these to see them.");
            }
        }
        return warnings;
    }

    private void checkUnit(UnitObject object, Terrain terrain) {
        if (edition.kindOf(object).isEmpty()) {
            List<String> kinds = edition.data().kinds().keySet().stream()
                    .filter(kind -> !kind.equals(Unit.PLAYER))
                    .toList();
            warn(
                    object,
                    Area.key(object.kind()).equals(Unit.PLAYER)
                            ? "players come by logging in, so 'unit' cannot be 'player'. Draw a spawn area instead."
                            : "the kind '%s' is not in \"units\" in game.json, so nothing is spawned. Add it, or correct the property 'unit'; %s."
                                    .formatted(PlayerText.excerpt(object.kind()), Names.choices(kinds)));
        }
        if (object.area().name().length() > Scene.MAX_NAME_LENGTH) {
            warn(
                    object,
                    "its name has over " + Scene.MAX_NAME_LENGTH + " characters, so its kind's is used. Shorten it.");
        }
        Position ground = terrain.nearestWalkable(object.position());
        if (ground.distanceTo(object.position()) > HARMLESS_SHIFT) {
            warn(
                    object,
                    String.format(
                            Locale.ROOT,
                            "it is in a wall, too near one or off the map, so its unit stands at (%.1f, %.1f). Move it to open ground.",
                            ground.tileX(),
                            ground.tileY()));
        }
    }

    private void checkProperty(UnitObject object, String property, String text) {
        Optional<Attribute<?>> attribute = firstValues.attributeFor(property);
        if (attribute.isEmpty() && !RESERVED.contains(Area.key(property))) {
            List<String> names =
                    edition.rules().attributes().stream().map(Attribute::name).toList();
            warn(
                    object,
                    "the property '%s' is not an attribute of the rules. Declare it there, or correct its name; %s."
                            .formatted(PlayerText.excerpt(property), Names.choices(names)));
        } else if (attribute.isPresent()
                && firstValues.parse(attribute.get(), text).isEmpty()) {
            warn(
                    object,
                    "the property '%s' is '%s', which its attribute cannot hold. Set it to %s."
                            .formatted(
                                    PlayerText.excerpt(property),
                                    PlayerText.excerpt(text),
                                    FirstValues.expectedFor(attribute.get())));
        }
    }

    private void warn(UnitObject object, String causeAndRemedy) {
        found.add(object.label() + ": " + causeAndRemedy);
    }
}

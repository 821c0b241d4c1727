package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.world.SavedWorldInspector.UnitRow;
import dev.ninegrid.server.store.world.SavedWorldInspector.ZoneRow;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands for saved zones. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ZoneTasks {
    private ZoneTasks() {}

    /** The arguments that select saved zones. */
    static final class ZoneSelector {
        @Parameters(paramLabel = "MAP", description = "The map's name, in any letter case.")
        private String map;

        @Option(
                names = "--game-id",
                paramLabel = "ID",
                description = "The id in game.json, if several games have that map.")
        private @Nullable String game;

        @Option(names = "--instance", paramLabel = "N", description = "The instance's number, if the map has several.")
        private @Nullable Integer instance;

        @Option(names = "--key", paramLabel = "KEY", description = "A private instance's key.")
        private @Nullable String key;

        /** Returns the matching zones. Fails unless there is at least one, and all belong to the same game. */
        List<ZoneRow> allIn(Database database) throws IOException {
            List<ZoneRow> zones =
                    database.savedWorld().zones().stream().filter(this::matches).toList();
            if (zones.isEmpty()) {
                throw new IOException(
                        "The %s has no such saved zone of the map '%s'. 'ninegrid admin zones' lists them."
                                .formatted(database, UntrustedText.excerpt(map)));
            }
            List<String> games = zones.stream()
                    .map(zone -> UntrustedText.excerpt(zone.game()))
                    .distinct()
                    .toList();
            if (games.size() > 1) {
                throw new IOException("Several games have saved the map '%s': %s. Choose one with --game-id."
                        .formatted(UntrustedText.excerpt(map), String.join(", ", games)));
            }
            return zones;
        }

        ZoneRow oneIn(Database database, String otherRemedy) throws IOException {
            List<ZoneRow> zones = allIn(database);
            if (zones.size() > 1) {
                throw new IOException(
                        "The map '%s' has %d saved zones, which 'ninegrid admin zones' lists. Choose one with --instance or --key%s."
                                .formatted(UntrustedText.excerpt(map), zones.size(), otherRemedy));
            }
            return zones.get(0);
        }

        private boolean matches(ZoneRow zone) {
            return zone.map().equalsIgnoreCase(map)
                    && (game == null || zone.game().equals(game))
                    && (instance == null || zone.slot() == instance)
                    && ((instance == null && key == null) || zone.key().equals(Objects.requireNonNullElse(key, "")));
        }
    }

    @Command(name = "zones", description = "Lists the saved zones: game, map, instance, key, units, time of last use.")
    static final class ListZones extends ListingTask {
        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<ZoneRow> zones = database.savedWorld().zones();
                show(
                        "zones",
                        zones,
                        ZoneTasks::toJson,
                        ListZones::toFields,
                        "The " + database + " has no saved zones.");
                zones.forEach(zone -> remarkIfDamaged(zone, terminal));
            }
        }

        private static String[] toFields(ZoneRow zone) {
            return new String[] {zone.game(), zone.map(), "" + zone.slot(), zone.key(), "" + zone.units(), used(zone)};
        }
    }

    @Command(name = "zone", description = "Shows what a zone has saved: its attributes, timers and units.")
    static final class ShowZone extends ListingTask {
        @Mixin
        private ZoneSelector choice;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                ZoneRow zone = choice.oneIn(database, "");
                JsonObject document = toJson(zone);
                if (zone.data() != null) {
                    SavedDataFormatter.addTo(document, SavedData.of(zone.data()));
                    document.remove("items");
                }
                remarkIfDamaged(zone, terminal);
                var units = new JsonArray();
                database.savedWorld().unitsOf(zone).forEach(unit -> units.add(describe(unit, zone, terminal)));
                document.add("units", units);
                show(document, () -> {
                    SavedDataFormatter.print(terminal, "zone", document);
                    units.forEach(unit -> printUnit(unit.getAsJsonObject(), terminal));
                });
            }
        }

        private static JsonObject describe(UnitRow unit, ZoneRow zone, Terminal terminal) {
            var json = new JsonObject();
            json.addProperty("id", unit.id());
            json.addProperty("kind", unit.kind());
            json.addProperty("name", unit.name());
            SavedDataFormatter.addPosition(json, unit.position());
            json.addProperty("damaged", unit.data() == null);
            if (unit.data() == null) {
                terminal.printNote(
                        "The unit %d is damaged, and is left out of play. Correct its column data in the table units, where zone_id is %d."
                                .formatted(unit.id(), zone.id()));
            } else {
                SavedDataFormatter.addTo(json, SavedData.of(unit.data()));
            }
            return json;
        }

        private static void printUnit(JsonObject unit, Terminal terminal) {
            String owner = "unit " + unit.get("id");
            terminal.printRow(
                    owner, "kind", SavedDataFormatter.textOf(unit, "kind"), SavedDataFormatter.textOf(unit, "name"));
            terminal.printRow(
                    owner, "position", SavedDataFormatter.textOf(unit, "x"), SavedDataFormatter.textOf(unit, "y"));
            SavedDataFormatter.print(terminal, owner, unit);
        }
    }

    @Command(
            name = "reset-zone",
            description =
                    "Deletes all that a zone has saved, so that it next starts as new. No server may be running it.")
    static final class ResetZone extends AdminTask {
        @Mixin
        private ZoneSelector choice;

        @Option(names = "--all", description = "Resets every instance of the map, private ones too.")
        private boolean all;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<ZoneRow> zones = all ? choice.allIn(database) : List.of(choice.oneIn(database, ", or give --all"));
                if (new AdminOrderClient(database)
                        .anyAnswers(zones.stream()
                                .map(ZoneRow::holder)
                                .filter(holder -> holder != 0)
                                .collect(Collectors.toSet()))) {
                    throw new IOException("A server is running the map '%s', so nothing is reset. Stop it first."
                            .formatted(UntrustedText.excerpt(zones.get(0).map())));
                }
                database.savedWorld().delete(zones);
                zones.forEach(zone -> terminal.printRow("Reset %s, and deleted %d saved %s."
                        .formatted(titleOf(zone), zone.units(), zone.units() == 1 ? "unit" : "units")));
            }
        }
    }

    private static JsonObject toJson(ZoneRow zone) {
        var json = new JsonObject();
        json.addProperty("game", zone.game());
        json.addProperty("map", zone.map());
        json.addProperty("instance", zone.slot());
        json.addProperty("key", zone.key().isEmpty() ? null : zone.key());
        json.addProperty("unit_count", zone.units());
        json.addProperty("used", used(zone));
        json.addProperty("damaged", zone.data() == null);
        return json;
    }

    private static String used(ZoneRow zone) {
        return zone.used().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String titleOf(ZoneRow zone) {
        return "the instance %s of the map '%s'"
                .formatted(zone.key().isEmpty() ? zone.slot() : "'" + zone.key() + "'", zone.map());
    }

    private static void remarkIfDamaged(ZoneRow zone, Terminal terminal) {
        if (zone.data() == null) {
            terminal.printNote(
                    "The row of %s is damaged, so it does not open. Correct its column data in the table zones, where id is %d, or reset it."
                            .formatted(titleOf(zone), zone.id()));
        }
    }
}

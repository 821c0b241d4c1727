package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "cluster", description = "Lists the running cluster's nodes and zones, with their roles and players.")
final class ClusterTask extends ListingTask {

    @Override
    void run(Terminal terminal) throws ConfigException, IOException {
        List<String> answers;
        try (Database database = admin.open()) {
            answers = new AdminOrderClient(database).ask(AdminOrder.OrderKind.CLUSTER, null, "");
        }
        if (answers.isEmpty()) {
            throw new IOException(
                    "The server on this database runs alone. Start it with --roles to make it a node of a cluster.");
        }
        if (answers.size() > 1) {
            terminal.printNote(
                    answers.size()
                            + " separate clusters run on this database. Give all nodes the same --seeds, and restart all but one's.");
        }
        for (String answer : answers) {
            JsonObject cluster = JsonParser.parseString(answer).getAsJsonObject();
            if (json) {
                terminal.out().println(cluster);
            } else {
                print(
                        terminal,
                        List.of("NODE", "STATE", "ROLES", "PLAYERS' PORT", "PLAYERS", "ZONES"),
                        cluster.getAsJsonArray("nodes"),
                        ClusterTask::rowOfNode);
                terminal.out().println();
                print(
                        terminal,
                        List.of("ZONE", "STATE", "NODE", "PLAYERS"),
                        cluster.getAsJsonArray("zones"),
                        ClusterTask::rowOfZone);
            }
        }
    }

    private static List<String> rowOfNode(JsonObject node) {
        String roles = node.getAsJsonArray("roles").asList().stream()
                .map(JsonElement::getAsString)
                .map(role -> role.equals("realm") && node.get("head").getAsBoolean()
                        ? "realm (coordinator)"
                        : role.equals("chat") && !node.get("runs_chat").getAsBoolean() ? "chat (standby)" : role)
                .collect(Collectors.joining(", "));
        return List.of(
                text(node, "node"),
                text(node, "state"),
                roles,
                text(node, "address"),
                text(node, "players"),
                text(node, "zones"));
    }

    private static List<String> rowOfZone(JsonObject zone) {
        return List.of(
                text(zone, "map") + " #" + text(zone, "instance"),
                text(zone, "state"),
                text(zone, "node"),
                text(zone, "players"));
    }

    private static String text(JsonObject json, String key) {
        String value = UntrustedText.clean(json.get(key).getAsString());
        return value.isEmpty() ? "-" : value;
    }

    private static void print(
            Terminal terminal, List<String> header, JsonArray items, Function<JsonObject, List<String>> cells) {
        List<List<String>> rows = Stream.concat(
                        Stream.of(header),
                        items.asList().stream()
                                .map(JsonElement::getAsJsonObject)
                                .map(cells))
                .toList();
        String format = IntStream.range(0, header.size())
                .mapToObj(column -> "%-"
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(
                row -> terminal.out().println(format.formatted(row.toArray()).stripTrailing()));
    }
}

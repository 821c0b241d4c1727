package dev.ninegrid.launcher.console;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import dev.ninegrid.world.Position;
import java.util.Optional;
import java.util.TreeMap;

/** Writes a view's quests and party for {@link JsonTranscript}. A field that does not apply is left out. */
final class QuestAndPartyJson {
    private static final Gson GSON = new Gson();

    private QuestAndPartyJson() {}

    static JsonArray quests(View view) {
        var quests = new JsonArray();
        for (QuestEntry quest : view.quests()) {
            var entry = new JsonObject();
            entry.addProperty("title", quest.title());
            entry.addProperty("step", quest.step());
            if (quest.offer()) {
                entry.addProperty("offer", true);
            }
            quests.add(withPlace(entry, quest.map(), quest.unit(), quest.goal()));
        }
        return quests;
    }

    static JsonArray party(View view) {
        var members = new JsonArray();
        for (PartyMember member : view.party()) {
            var entry = new JsonObject();
            entry.addProperty("name", member.name());
            if (member.away()) {
                entry.addProperty("away", true);
            }
            if (!member.attributes().isEmpty()) {
                entry.add("attributes", GSON.toJsonTree(new TreeMap<>(member.attributes())));
            }
            members.add(withPlace(entry, member.map(), member.unit(), member.position()));
        }
        return members;
    }

    private static JsonObject withPlace(JsonObject entry, String map, int unit, Optional<Position> position) {
        if (!map.isEmpty()) {
            entry.addProperty("map", map);
        }
        if (unit != 0) {
            entry.addProperty("unit", unit);
        }
        position.ifPresent(known -> {
            entry.addProperty("x", known.tileX());
            entry.addProperty("y", known.tileY());
        });
        return entry;
    }
}

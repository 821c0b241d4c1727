package dev.ninegrid.launcher.console;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import dev.ninegrid.world.Unit;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Prints one JSON object a line, for scripts. Positions are in tiles. */
record JsonTranscript(PrintWriter out, PrintWriter err) implements Transcript {
    private static final Gson GSON = new Gson();

    @Override
    public void joined(View view) {
        arrived("joined", view);
    }

    @Override
    public void reconnecting(ClientEvent.Reconnecting retry) {
        JsonObject event = event("reconnecting");
        event.addProperty("reason", retry.reason());
        event.addProperty("attempt", retry.attempt());
        out.println(event);
    }

    @Override
    public void reconnected(View view) {
        arrived("reconnected", view);
    }

    private void arrived(String how, View view) {
        JsonObject event = event(how);
        event.addProperty("unit", view.self().id());
        event.addProperty("map", view.map().name());
        out.println(withPosition(event, view.self()));
    }

    @Override
    public void stopped(View view) {
        JsonObject event = withPosition(event("stopped"), view.self());
        if (view.lastInputPartial()) {
            event.addProperty("partial", true);
        }
        out.println(event);
    }

    @Override
    public void entered(View view) {
        arrived("entered", view);
    }

    @Override
    public void who(View view, GameInfo game) {
        var units = new JsonArray();
        view.units().stream().sorted(Comparator.comparingInt(Unit::id)).forEach(unit -> {
            var entry = new JsonObject();
            entry.addProperty("id", unit.id());
            entry.addProperty("name", unit.name());
            withPosition(entry, unit);
            if (unit.away()) {
                entry.addProperty("away", true);
            }
            if (unit.hidden()) {
                entry.addProperty("hidden", true);
            }
            addUnlessEmpty(
                    entry,
                    "attributes",
                    unit.id() == view.self().id() ? game.attributes(view, unit) : unit.attributes());
            if (!unit.kind().equals(Unit.PLAYER)) {
                entry.addProperty("kind", unit.kind());
            }
            units.add(entry);
        });
        JsonObject event = event("view");
        event.add("units", units);
        addUnlessEmpty(event, "items", view.items());
        if (!view.quests().isEmpty()) {
            event.add("quests", QuestAndPartyJson.quests(view));
        }
        if (!view.party().isEmpty()) {
            event.add("party", QuestAndPartyJson.party(view));
        }
        out.println(event);
    }

    @Override
    public void quests(View view, List<QuestEntry> changed) {
        JsonObject event = event("quests");
        event.add("quests", QuestAndPartyJson.quests(view));
        out.println(event);
    }

    private static void addUnlessEmpty(JsonObject object, String field, Map<String, ?> values) {
        if (!values.isEmpty()) {
            object.add(field, GSON.toJsonTree(new TreeMap<>(values)));
        }
    }

    @Override
    public void spoke(ClientEvent.Spoke speech) {
        out.println(about("spoke", speech.unit(), speech.text()));
    }

    @Override
    public void shown(ClientEvent.Shown shown) {
        JsonObject event = about("shown", shown.unit(), shown.text());
        event.addProperty("effect", shown.effect());
        out.println(event);
    }

    private static JsonObject about(String name, Unit unit, String text) {
        JsonObject event = event(name);
        event.addProperty("unit", unit.id());
        event.addProperty("text", text);
        return event;
    }

    @Override
    public void card(ClientEvent.Card card) {
        JsonObject event = event("card");
        event.addProperty("title", card.title());
        event.addProperty("text", card.text());
        out.println(event);
    }

    @Override
    public void interaction(Optional<Interaction> open) {
        if (open.isEmpty()) {
            out.println(event("interaction_closed"));
        } else if (open.get() instanceof DialogPrompt dialog) {
            dialog(dialog);
        } else {
            TradingFormatter.jsonOf(open.get()).ifPresent(out::println);
        }
    }

    @Override
    public void tradeRequested(String player) {
        JsonObject event = event("trade_request");
        event.addProperty("from", player);
        out.println(event);
    }

    private void dialog(DialogPrompt dialog) {
        JsonObject event = event("dialog");
        event.addProperty("title", dialog.title());
        event.addProperty("text", dialog.text());
        var options = new JsonArray();
        for (DialogPrompt.Answer option : dialog.options()) {
            var entry = new JsonObject();
            entry.addProperty("id", option.id());
            entry.addProperty("text", option.text());
            options.add(entry);
        }
        event.add("options", options);
        dialog.unit().ifPresent(unit -> event.addProperty("unit", unit));
        dialog.textField().ifPresent(field -> {
            var entry = new JsonObject();
            entry.addProperty("label", field.label());
            entry.addProperty("max_length", field.maxLength());
            event.add("text_field", entry);
        });
        if (dialog.isRequired()) {
            event.addProperty("required", true);
        }
        out.println(event);
    }

    @Override
    public void chat(ChatLine line) {
        JsonObject event = event("chat");
        event.addProperty("channel", line.channel());
        event.addProperty("from", line.from());
        if (!line.to().isEmpty()) {
            event.addProperty("to", line.to());
        }
        event.addProperty("text", line.text());
        if (line.earlier()) {
            event.addProperty("earlier", line.time().toString());
        }
        if (line.mentionsMe()) {
            event.addProperty("mention", true);
        }
        var links = new JsonArray();
        line.parts().stream()
                .filter(part -> part instanceof ChatLine.ItemLink || part instanceof ChatLine.PlaceLink)
                .forEach(part -> links.add(link(part)));
        if (!links.isEmpty()) {
            event.add("links", links);
        }
        out.println(event);
    }

    private static JsonObject link(ChatLine.Part part) {
        var link = new JsonObject();
        link.addProperty("text", part.text());
        if (part instanceof ChatLine.ItemLink item) {
            link.addProperty("item", item.description());
        } else if (part instanceof ChatLine.PlaceLink place) {
            link.addProperty("map", place.map());
            link.addProperty("x", place.position().tileX());
            link.addProperty("y", place.position().tileY());
        }
        return link;
    }

    @Override
    public void help(String text) {
        notice(text);
    }

    @Override
    public void notice(String text) {
        print("notice", "text", text);
    }

    @Override
    public void error(String message) {
        print("error", "message", message);
    }

    @Override
    public void closed(ClientEvent.Closed closed) {
        print("closed", "reason", closed.reason());
        if (!closed.requested()) {
            err.println(closed.reason());
        }
    }

    private void print(String name, String field, String value) {
        JsonObject event = event(name);
        event.addProperty(field, value);
        out.println(event);
    }

    static JsonObject event(String name) {
        var event = new JsonObject();
        event.addProperty("event", name);
        return event;
    }

    private static JsonObject withPosition(JsonObject object, Unit unit) {
        object.addProperty("x", unit.position().tileX());
        object.addProperty("y", unit.position().tileY());
        return object;
    }
}

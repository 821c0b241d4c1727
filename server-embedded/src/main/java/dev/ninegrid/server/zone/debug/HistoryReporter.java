package dev.ninegrid.server.zone.debug;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire.History;
import dev.ninegrid.server.game.rules.Cause;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.history.ChangeHistory;
import dev.ninegrid.server.zone.history.HolderHistory;
import dev.ninegrid.server.zone.history.ValueChange;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers the workbench's questions from the zone's {@link ChangeHistory}. */
final class HistoryReporter {
    private static final int MAX_CHANGES = 20;
    private static final int MAX_VALUES = 500;
    private static final Set<EngineCause> LOADS = Set.of(
            EngineCause.LOADED,
            EngineCause.LOGGED_IN,
            EngineCause.ARRIVED,
            EngineCause.MIGRATED,
            EngineCause.RESTARTED);
    private static final Comparator<ValueKey> BY_KIND_AND_NAME =
            Comparator.comparing(ValueKey::kind).thenComparing(ValueKey::name);

    private final ZoneContext context;

    HistoryReporter(ZoneContext context) {
        this.context = context;
    }

    History.Builder report(History.Query query) {
        var report = History.newBuilder().setQuery(query);
        AttributeHolder holder = query.getUnit() == ChangeHistory.ZONE
                ? context.api()
                : context.entities().withId(query.getUnit());
        List<ValueChange> changes =
                context.history().of(query.getUnit()).map(HolderHistory::all).orElse(List.of());
        Map<ValueKey, String> values = valuesOf(holder, changes);
        values.entrySet().stream()
                .limit(MAX_VALUES)
                .forEach(value ->
                        report.addValuesBuilder().setKey(encode(value.getKey())).setText(value.getValue()));
        for (Attribute<?> attribute : context.game().rules().attributes()) {
            var key = ValueKey.attribute(attribute.name());
            if (holder != null && !values.containsKey(key)) {
                report.addValuesBuilder()
                        .setKey(encode(key))
                        .setText(textOf(key, null))
                        .setIsDefault(true);
            }
        }
        List<ValueChange> chosen = changes.stream()
                .filter(change -> !query.hasKey() || encode(change.key()).equals(query.getKey()))
                .limit(MAX_CHANGES)
                .toList();
        chosen.forEach(change -> report.addChanges(encode(change)));
        if (chosen.isEmpty()) {
            report.setSource(sourceOf(holder, query.getKey()));
        }
        context.history().recentlyRemoved().stream()
                .filter(unit -> context.entities().withId(unit.id()) == null)
                .map(unit -> History.Removed.newBuilder()
                        .setUnit(unit.id())
                        .setName(DebugText.name(unit))
                        .build())
                .distinct()
                .forEach(report::addRemoved);
        return report.setGone(holder == null);
    }

    /** The values that the holder has or has had. */
    private Map<ValueKey, String> valuesOf(@Nullable AttributeHolder holder, List<ValueChange> changes) {
        var values = new TreeMap<ValueKey, String>(BY_KIND_AND_NAME);
        changes.forEach(change -> values.putIfAbsent(change.key(), textOf(change.key(), change.after())));
        if (holder != null) {
            for (Attribute<?> attribute : context.game().rules().attributes()) {
                var key = ValueKey.attribute(attribute.name());
                Object value = holder.valueOf(attribute.name());
                if (value != null || values.containsKey(key)) {
                    values.put(key, textOf(key, value));
                }
            }
        }
        if (holder instanceof Entity entity) {
            entity.heldItems().forEach((item, count) -> values.put(ValueKey.item(item), count.toString()));
        }
        if (holder instanceof PlayerEntity player) {
            player.storage().items().forEach((item, count) -> values.put(ValueKey.storedItem(item), count.toString()));
        }
        return values;
    }

    private static History.Source sourceOf(@Nullable AttributeHolder holder, History.Key key) {
        if (holder == null
                || key.getKind() != History.Key.Kind.ATTRIBUTE
                || key.getName().isEmpty()
                || holder.ownValues().containsKey(key.getName())) {
            return History.Source.UNKNOWN;
        }
        return holder.initialValues().containsKey(key.getName()) ? History.Source.INITIAL : History.Source.DEFAULT;
    }

    private History.Change.Builder encode(ValueChange change) {
        UserMessage cause = CauseText.of(change.cause());
        var encoded = History.Change.newBuilder()
                .setFrame(change.frame())
                .setKey(encode(change.key()))
                .setBefore(isLoad(change) ? "" : textOf(change.key(), change.before()))
                .setAfter(textOf(change.key(), change.after()))
                .setCause(cause.english())
                .setKeyedCause(UserMessageCodec.encode(cause));
        if (change.cause() instanceof Cause.ByHandler call) {
            encoded.setHandlerSite(call.handler().site());
        }
        return change.line() == null ? encoded : encoded.setLine(change.line());
    }

    /** Whether the value came from elsewhere, so that it had no earlier one here. */
    private static boolean isLoad(ValueChange change) {
        return change.before() == null
                && change.cause() instanceof Cause.ByEngine engine
                && LOADS.contains(engine.reason());
    }

    private static History.Key encode(ValueKey key) {
        return History.Key.newBuilder()
                .setKind(History.Key.Kind.valueOf(key.kind().name()))
                .setName(key.name())
                .build();
    }

    /** A value as a developer would write it. Null stands for an attribute's default, or for none of an item. */
    private String textOf(ValueKey key, @Nullable Object value) {
        if (value == null && key.kind() == ValueKey.ValueKind.ATTRIBUTE) {
            Attribute<?> declared = context.game().rules().attribute(key.name());
            return declared == null ? "" : textOf(key, declared.defaultValue());
        } else if (value instanceof Position position) {
            return DebugText.place(position);
        } else if (value instanceof String text) {
            return "\"" + ChangeHistory.shortened(text) + "\"";
        }
        return value == null ? "0" : value.toString();
    }

    /** Names the causes of a unit's last teleport and of its removal. Empty if it has had neither. */
    UserMessage explainMoves(int unit) {
        Optional<HolderHistory> history = context.history().of(unit);
        return UserMessage.sentences(
                history.flatMap(kept -> kept.latest(ValueKey.POSITION))
                        .map(change -> UserMessage.of(
                                "Its last teleport, in frame %d, was caused by %s.", change.frame(), causeOf(change)))
                        .orElse(UserMessage.EMPTY),
                history.flatMap(kept -> kept.latest(ValueKey.EXISTENCE))
                        .filter(change -> Boolean.FALSE.equals(change.after()))
                        .map(change -> UserMessage.of(
                                "Its removal, in frame %d, was caused by %s.", change.frame(), causeOf(change)))
                        .orElse(UserMessage.EMPTY));
    }

    private static UserMessage causeOf(ValueChange change) {
        UserMessage cause = CauseText.of(change.cause());
        return change.cause() instanceof Cause.ByHandler call
                ? UserMessage.of(
                        "%s, at %s",
                        cause,
                        change.line() != null ? change.line() : call.handler().site())
                : cause;
    }
}

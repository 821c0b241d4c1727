package dev.ninegrid.server.zone.state;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ValueConversions;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fits saved attributes and items to the current rules, which may have renamed, retyped or dropped them.
 *
 * <p>Nothing is thrown away. A value that does not fit is kept unused and saved again, until later rules have a use for
 * it.
 */
final class DataMigration {
    private static final Logger LOG = LoggerFactory.getLogger(DataMigration.class);

    /** A value of the wrong type is kept under its attribute's name, this separator and its type's letter. */
    private static final char TYPE_SEPARATOR = '~';

    private final ZoneContext context;
    private final Set<String> warned = new HashSet<>();

    DataMigration(ZoneContext context) {
        this.context = context;
    }

    /** The values to save: those that the rules have set and declare as saved, and the unused ones. */
    Map<String, Object> savedValuesOf(AttributeHolder holder) {
        Map<String, Object> saved = context.game().rules().select(holder.ownValues(), Attribute::isSaved);
        holder.unusedValues().forEach(saved::putIfAbsent);
        return saved;
    }

    /** Lays saved values over those that the holder has. Call outside a handler. */
    void restore(AttributeHolder holder, Map<String, Object> saved) {
        RuleSet rules = context.game().rules();
        var values = new HashMap<>(holder.ownValues());
        var unused = new TreeMap<>(saved);
        context.game().data().renamed().attributes().forEach((old, name) -> {
            if (rules.attribute(old) == null && unused.containsKey(old) && !unused.containsKey(name)) {
                unused.put(name, unused.remove(old));
            }
        });
        for (Attribute<?> attribute : rules.attributes()) {
            String name = attribute.name();
            Object current = values.get(name);
            if (current != null && !attribute.type().isInstance(current)) {
                values.remove(name);
                if (!attribute.isSaved() || !unused.containsKey(name)) {
                    convert(attribute, current).ifPresent(value -> values.put(name, value));
                }
            }
            if (attribute.isSaved() && !unused.isEmpty()) {
                take(attribute, unused, holder.initialValues().getOrDefault(name, attribute.defaultValue()))
                        .ifPresent(value -> values.put(name, value));
            }
        }
        holder.loadValues(values, unused);
        if (holder instanceof Entity entity) {
            entity.loadItems(renamed(entity.heldItems()));
            if (entity instanceof PlayerEntity player) {
                player.storage().load(renamed(player.storage().items()));
            }
            entity.publishAttributes();
        }
    }

    /**
     * Takes the attribute's saved value out of {@code unused}. If there is none, or it only equals the initial value, a
     * value that was set aside earlier and fits now is taken instead.
     */
    private Optional<Object> take(Attribute<?> attribute, NavigableMap<String, Object> unused, Object initial) {
        String prefix = attribute.name() + TYPE_SEPARATOR;
        Object saved = unused.remove(attribute.name());
        Optional<Object> fitted = saved == null ? Optional.empty() : convert(attribute, saved);
        if (fitted.filter(value -> !value.equals(initial)).isPresent()) {
            return fitted;
        }
        List<String> earlier = unused.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream()
                .sorted(Comparator.comparing(name -> !attribute.type().isInstance(unused.get(name))))
                .toList();
        if (saved != null && fitted.isEmpty()) {
            unused.put(prefix + SavedData.encodeValue(saved).charAt(0), saved);
            warnOfMisfit(attribute, saved);
        }
        for (String name : earlier) {
            Optional<Object> regained = convert(attribute, Objects.requireNonNull(unused.get(name)));
            if (regained.isPresent()) {
                unused.remove(name);
                return regained;
            }
        }
        return fitted;
    }

    private void warnOfMisfit(Attribute<?> attribute, Object saved) {
        if (warned.add(attribute.name())) {
            LOG.warn(
                    "The attribute '{}' is now of type {}, and a saved {} does not fit it. Such values are kept aside. To convert them, call rules.convert.",
                    attribute,
                    attribute.type().getSimpleName(),
                    saved.getClass().getSimpleName());
        }
    }

    private Optional<Object> convert(Attribute<?> attribute, Object value) {
        RuleSet.Conversion own = context.game().rules().conversionOf(attribute.name());
        if (own == null || attribute.type().isInstance(value)) {
            return ValueConversions.lossless(value, attribute.type());
        }
        var converted = new AtomicReference<Object>();
        var handler = new Handler<Object>(own.id(), old -> {
            Object result =
                    attribute.type().cast(ApiArguments.require(own.code().apply(old), "A converted value"));
            RuleSet.check(attribute, result);
            converted.set(result);
        });
        context.dispatcher().run(handler, value, () -> "the conversion of '" + attribute + "'", null);
        return Optional.ofNullable(converted.get());
    }

    /** Items keep their old name if merging them into the new one would exceed the limit. */
    private Map<String, Integer> renamed(Map<String, Integer> counts) {
        var items = new TreeMap<>(counts);
        context.game().data().renamed().items().forEach((old, name) -> {
            Integer count = items.get(old);
            if (count != null && (long) count + items.getOrDefault(name, 0) <= Entity.MAX_ITEM_COUNT) {
                items.remove(old);
                items.merge(name, count, Integer::sum);
            }
        });
        return items;
    }
}

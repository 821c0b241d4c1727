package dev.ninegrid.server.zone.state;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ValueConversions;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.Comparator;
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
 * Fits saved attributes and items to the present rules, which may have renamed, retyped or dropped them. Nothing is thrown
 * away: what does not fit is kept aside and saved again, until some later rules have a use for it.
 */
public final class DataMigration {
    private static final Logger LOG = LoggerFactory.getLogger(DataMigration.class);

    /** A value of the wrong type is kept aside under its name, this, and its type's letter. */
    private static final char ASIDE = '~';

    private final ZoneContext context;
    private final Set<String> warned = new HashSet<>();

    public DataMigration(ZoneContext context) {
        this.context = context;
    }

    /** All that is to be saved of the attributes that the rules have set, by the present rules. */
    public Map<String, Object> savedValuesOf(AttributeHolder holder) {
        Map<String, Object> saved = context.gameVersion().rules().select(holder.values, Attribute::isSaved);
        holder.keptAside.forEach(saved::putIfAbsent);
        return saved;
    }

    /** Gives a holder its saved values, over those that it has. Call it outside a handler. */
    public void restore(AttributeHolder holder, Map<String, Object> saved) {
        RuleSet rules = context.gameVersion().rules();
        var aside = new TreeMap<>(saved);
        context.gameVersion().data().renamed().attributes().forEach((old, name) -> {
            if (rules.attribute(old) == null && aside.containsKey(old) && !aside.containsKey(name)) {
                aside.put(name, aside.remove(old));
            }
        });
        for (Attribute<?> attribute : rules.attributes()) {
            Object current = holder.values.get(attribute.name());
            if (current != null && !attribute.type().isInstance(current)) {
                holder.values.remove(attribute.name());
                if (!attribute.isSaved() || !aside.containsKey(attribute.name())) {
                    convert(attribute, current).ifPresent(value -> holder.values.put(attribute.name(), value));
                }
            }
            if (attribute.isSaved() && !aside.isEmpty()) {
                take(attribute, aside, holder.firstValues.getOrDefault(attribute.name(), attribute.defaultValue()))
                        .ifPresent(value -> holder.values.put(attribute.name(), value));
            }
        }
        holder.keptAside = Map.copyOf(aside);
        if (holder instanceof Entity entity) {
            renameItems(entity.items);
            entity.publish();
        }
    }

    /** The attribute's saved value or else, if that is none or only its first value, one that was kept aside earlier and fits now. */
    private Optional<Object> take(Attribute<?> attribute, NavigableMap<String, Object> aside, Object first) {
        String prefix = attribute.name() + ASIDE;
        Object saved = aside.remove(attribute.name());
        Optional<Object> fitted = saved == null ? Optional.empty() : convert(attribute, saved);
        if (fitted.filter(value -> !value.equals(first)).isPresent()) {
            return fitted;
        }
        List<String> earlier = aside.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream()
                .sorted(Comparator.comparing(name -> !attribute.type().isInstance(aside.get(name))))
                .toList();
        if (saved != null && fitted.isEmpty()) {
            aside.put(prefix + SavedData.encodeValue(saved).charAt(0), saved);
            warnOfLoss(attribute, saved);
        }
        for (String name : earlier) {
            Optional<Object> regained = convert(attribute, Objects.requireNonNull(aside.get(name)));
            if (regained.isPresent()) {
                aside.remove(name);
                return regained;
            }
        }
        return fitted;
    }

    private void warnOfLoss(Attribute<?> attribute, Object saved) {
        if (warned.add(attribute.name())) {
            LOG.warn(
                    "The attribute '{}' is now of type {}, and a saved {} does not fit it. Such values are kept aside. To convert them, call rules.convert.",
                    attribute,
                    attribute.type().getSimpleName(),
                    saved.getClass().getSimpleName());
        }
    }

    private Optional<Object> convert(Attribute<?> attribute, Object value) {
        RuleSet.Conversion own = context.gameVersion().rules().conversionOf(attribute.name());
        if (own == null || attribute.type().isInstance(value)) {
            return ValueConversions.lossless(value, attribute.type());
        }
        var converted = new AtomicReference<Object>();
        context.dispatcher.run(
                new Handler<Object>(own.site(), old -> {
                    Object result = attribute
                            .type()
                            .cast(ApiArguments.require(own.code().apply(old), "A converted value"));
                    RuleSet.check(attribute, result);
                    converted.set(result);
                }),
                value,
                () -> "the conversion of '" + attribute + "'",
                null);
        return Optional.ofNullable(converted.get());
    }

    /** Those that would not fit beside the ones of the new name keep their old one. */
    private void renameItems(Map<String, Integer> items) {
        context.gameVersion().data().renamed().items().forEach((old, name) -> {
            Integer count = items.get(old);
            if (count != null && (long) count + items.getOrDefault(name, 0) <= Entity.MAX_COUNT) {
                items.remove(old);
                items.merge(name, count, Integer::sum);
            }
        });
    }
}

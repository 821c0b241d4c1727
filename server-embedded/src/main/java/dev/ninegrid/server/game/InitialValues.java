package dev.ninegrid.server.game;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.text.UserMessage;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes the values that a unit's attributes have until the rules set them. Its map object's values override its
 * kind's. Each zone has its own instance, since the cache is not thread-safe.
 */
public final class InitialValues {
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?");

    private final GameVersion gameVersion;
    private final Map<String, Attribute<?>> attributesByKey = new HashMap<>();
    private final Map<String, Map<String, Object>> byKind = new HashMap<>();

    public InitialValues(GameVersion gameVersion) {
        this.gameVersion = gameVersion;
        gameVersion
                .rules()
                .attributes()
                .forEach(attribute -> attributesByKey.putIfAbsent(keyOf(attribute.name()), attribute));
    }

    /** The name that a map object gives its unit. Empty if the unit takes its kind's name. */
    public static String nameOf(UnitObject object) {
        String name = object.area().name();
        return name.length() > ApiArguments.MAX_UNIT_NAME_LENGTH ? "" : name;
    }

    private static String keyOf(String name) {
        return Area.key(name).replace(".", "");
    }

    /** Values that do not fit their attribute are left out. Loading the game has already warned about them. */
    public Map<String, Object> of(String kind, @Nullable UnitObject object) {
        Map<String, Object> ofKind = byKind.computeIfAbsent(kind, this::ofKind);
        if (object == null) {
            return ofKind;
        }
        var values = new HashMap<>(ofKind);
        object.values()
                .forEach((property, text) -> attributeFor(property)
                        .ifPresent(attribute ->
                                parse(attribute, text).ifPresent(value -> values.put(attribute.name(), value))));
        return readOnly(values);
    }

    private Map<String, Object> ofKind(String kind) {
        var values = new HashMap<String, Object>();
        gameVersion
                .data()
                .kind(kind)
                .attributes()
                .forEach((name, value) -> gameVersion.rules().fit(name, value).ifPresent(fit -> values.put(name, fit)));
        return readOnly(values);
    }

    /** Most reads of an attribute end here, and {@code Map.copyOf} would cost each of them a division. */
    private static Map<String, Object> readOnly(Map<String, Object> values) {
        return values.isEmpty() ? Map.of() : Collections.unmodifiableMap(values);
    }

    /** The attribute that a Tiled property sets. Letter case, spaces, underscores, dashes and dots are ignored. */
    Optional<Attribute<?>> attributeFor(String property) {
        return Optional.<Attribute<?>>ofNullable(gameVersion.rules().attribute(property))
                .or(() -> Optional.ofNullable(attributesByKey.get(keyOf(property))));
    }

    /** Empty if the text is not a valid value of the attribute's type. */
    Optional<Object> parse(Attribute<?> attribute, String text) {
        if (attribute.type() == String.class) {
            return Optional.<Object>of(text).filter(same -> RuleSet.isText(text));
        }
        if (attribute.type() == Boolean.class) {
            return switch (Area.key(text)) {
                case "true", "yes", "1" -> Optional.of(true);
                case "false", "no", "0" -> Optional.of(false);
                default -> Optional.empty();
            };
        }
        return Optional.of(text.strip())
                .filter(NUMBER.asMatchPredicate())
                .map(Double::valueOf)
                .filter(Double::isFinite)
                .flatMap(number -> gameVersion.rules().fit(attribute.name(), number));
    }

    /** Describes the valid values, for a warning about a text that {@link #parse} has rejected. */
    static UserMessage expectedFor(Attribute<?> attribute) {
        if (attribute.type() == String.class) {
            return UserMessage.of("a text of up to %s characters", RuleSet.MAX_TEXT_LENGTH);
        }
        if (attribute.type() == Boolean.class) {
            return UserMessage.of("true or false");
        }
        return attribute.type() == Integer.class
                ? UserMessage.of("a whole number within 2,147,483,647 of zero")
                : UserMessage.of("a number such as 2.5");
    }
}

package dev.ninegrid.server.game;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.GameData;
import dev.ninegrid.server.game.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds where {@code game.json} and the game's rules disagree. A developer saves the two one after the other, so a
 * mismatch is only a warning.
 */
final class RulesDataCheck {
    private final GameData data;
    private final RuleSet rules;
    private final List<String> found = new ArrayList<>();

    private RulesDataCheck(GameData data, RuleSet rules) {
        this.data = data;
        this.rules = rules;
    }

    static List<String> between(GameData data, RuleSet rules) {
        var check = new RulesDataCheck(data, rules);
        check.checkActions();
        check.checkAttributes();
        check.checkTrading();
        return check.found.stream().distinct().sorted().toList();
    }

    private void checkActions() {
        data.actions().keySet().stream()
                .filter(name -> !rules.actions().containsKey(name))
                .forEach(name ->
                        found.add("The action '%1$s' has no handler. Add rules.action(\"%1$s\", ...), and build."
                                .formatted(name)));
        rules.actions().keySet().stream()
                .filter(name -> !data.actions().containsKey(name))
                .forEach(name -> found.add("The action '" + name
                        + "' has a handler, but no player can take it. Add it to \"actions\" in game.json."));
    }

    private void checkAttributes() {
        data.counters().keySet().forEach(name -> requireVisible(name, Object.class, "a value"));
        data.bars()
                .forEach((name, bar) -> Stream.of(name, bar.maxAttribute())
                        .filter(used -> !used.isEmpty())
                        .forEach(used -> requireVisible(used, Number.class, "a number")));
        data.kinds().forEach((kind, unit) -> {
            unit.spritesWhen().keySet().forEach(name -> requireVisible(name, Boolean.class, "a flag"));
            requireFlag(kind, "blocks_unless", unit.blocksUnless());
            requireFlag(kind, "hidden_when", unit.hiddenWhen());
            if (!unit.deadWhen().isEmpty()) {
                requireVisible(unit.deadWhen(), Boolean.class, "a flag");
            }
            unit.layers().forEach(name -> checkLayer(kind, unit, name));
            unit.attributes().forEach((name, value) -> {
                if (rules.fit(name, value).isEmpty()) {
                    found.add(
                            "game.json gives the unit '%s' the attribute '%s', but the rules declare none of that name and type."
                                    .formatted(kind, name));
                }
            });
        });
    }

    private void checkTrading() {
        requireCurrency("trade", data.trade().currency());
        data.shops().forEach((name, shop) -> {
            requireCurrency("shops." + name, shop.currency());
            shop.buys()
                    .forEach((item, paid) -> data.shops().forEach((otherName, other) -> {
                        if (other.currency().equals(shop.currency())
                                && other.sells().getOrDefault(item, paid) < paid) {
                            found.add(
                                    "The shop '%s' pays more for '%s' than the shop '%s' charges, so players can make money without limit."
                                            .formatted(name, item, otherName));
                        }
                    }));
        });
    }

    /** An attribute that is not saved would be lost at a logout, while what it bought would be kept. */
    private void requireCurrency(String owner, String name) {
        Attribute<?> declared = rules.attribute(name);
        if (!name.isEmpty()
                && !data.items().containsKey(name)
                && (declared == null || declared.type() != Integer.class || !declared.isSaved())) {
            found.add(
                    "game.json names '%s' in \"%s.currency\", and it is no item. Declare it in the rules as a saved integer."
                            .formatted(name, owner));
        }
    }

    private void checkLayer(String kind, GameData.UnitKind unit, String name) {
        Attribute<?> declared = rules.attribute(name);
        if (declared == null || declared.type() != String.class || declared.visibility() != Attribute.Visibility.ALL) {
            found.add(
                    "game.json names the attribute '%s' in \"units.%s.layers\". Declare it in the rules as a text that is visibleToAll."
                            .formatted(name, kind));
        } else if (unit.attributes().getOrDefault(name, declared.defaultValue()) instanceof String sprite
                && !sprite.isEmpty()
                && !data.sprites().containsKey(sprite)) {
            found.add(
                    "The layer '%s' of the unit '%s' starts as '%s', which is not in \"sprites\" in game.json. Add it, or correct it."
                            .formatted(name, kind, sprite));
        }
    }

    private void requireFlag(String kind, String key, String name) {
        Attribute<?> declared = rules.attribute(name);
        if (!name.isEmpty() && (declared == null || declared.type() != Boolean.class)) {
            found.add("game.json names the attribute '%s' in \"units.%s.%s\". Declare it in the rules as a flag."
                    .formatted(name, kind, key));
        }
    }

    private void requireVisible(String name, Class<?> type, String what) {
        Attribute<?> declared = rules.attribute(name);
        if (declared == null
                || declared.visibility() == Attribute.Visibility.SERVER
                || !type.isAssignableFrom(declared.type())) {
            found.add(
                    "game.json shows the attribute '%s'. Declare it in the rules as %s that is visibleToAll or visibleToOwner."
                            .formatted(name, what));
        }
    }
}

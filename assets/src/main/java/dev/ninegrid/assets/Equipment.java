package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Swords, armour and hats. A worn item stays in the inventory, and its name is also the sprite of its layer. */
final class Equipment implements Game {
    static final Attribute<String> WEAPON = layer("weapon");
    static final Attribute<String> ARMOR = layer("armor");
    static final Attribute<String> HAT = layer("hat");

    /** The player's power plus the sword's. */
    static final Attribute<Integer> ATTACK = Attribute.integer("attack", 10).visibleToOwner();
    /** The percentage of damage that armour and hat absorb. */
    static final Attribute<Integer> DEFENCE = Attribute.integer("defence", 0).visibleToOwner();

    private static final List<Attribute<String>> SLOTS = List.of(WEAPON, ARMOR, HAT);

    private record Piece(Attribute<String> slot, int bonus) {}

    private static final Map<String, Piece> PIECES = Map.of(
            "sword_copper", new Piece(WEAPON, 3),
            "sword_iron", new Piece(WEAPON, 9),
            "sword_crystal", new Piece(WEAPON, 20),
            "armor_leather", new Piece(ARMOR, 15),
            "armor_mail", new Piece(ARMOR, 30),
            "armor_crystal", new Piece(ARMOR, 45),
            "hat_cap", new Piece(HAT, 5),
            "hat_helm", new Piece(HAT, 10),
            "hat_crown", new Piece(HAT, 15));

    @Override
    public void define(Rules rules) {
        rules.declare(WEAPON, ARMOR, HAT, ATTACK, DEFENCE);
        rules.invariant(
                "what is worn is carried",
                zone -> zone.players().stream()
                        .allMatch(player -> SLOTS.stream().allMatch(slot -> carries(player, slot))));
        rules.on(Event.PlayerJoined.class, joined -> refresh(joined.player()));
        rules.on(Event.ItemsExchanged.class, exchange -> {
            refresh(exchange.player());
            exchange.got().keySet().forEach(item -> wearIfBetter(exchange.player(), item));
        });
        rules.action("wear", action -> {
            Player player = Death.requireAlive(action.player());
            String item = action.item().orElseThrow(() -> new Refusal("Use a piece of equipment in your inventory."));
            Attribute<String> slot = pieceOf(item).slot();
            wear(player, slot, player.get(slot).equals(item) ? "" : item);
        });
    }

    /** Gives a reward, which the player puts on if it is better than what they wear. */
    static void give(Player player, String item, int count) {
        player.give(item, count);
        wearIfBetter(player, item);
    }

    /** Whether the player carries this piece, or a better one for its slot. */
    static boolean ownsAtLeast(Player player, String item) {
        Piece wanted = pieceOf(item);
        return player.items().keySet().stream()
                .map(PIECES::get)
                .anyMatch(piece ->
                        piece != null && piece.slot().equals(wanted.slot()) && piece.bonus() >= wanted.bonus());
    }

    /** Takes off what the player no longer carries, and adds up the rest. */
    static void refresh(Player player) {
        for (Attribute<String> slot : SLOTS) {
            if (!carries(player, slot)) {
                player.set(slot, "");
            }
        }
        player.set(ATTACK, player.get(Sharpening.POWER) + bonusIn(player, WEAPON));
        player.set(DEFENCE, bonusIn(player, ARMOR) + bonusIn(player, HAT));
    }

    /** Whether the slot is empty, or its piece is in the inventory. */
    private static boolean carries(Player player, Attribute<String> slot) {
        return player.get(slot).isEmpty() || player.items().containsKey(player.get(slot));
    }

    private static void wearIfBetter(Player player, String item) {
        Piece piece = PIECES.get(item);
        if (piece != null && piece.bonus() > bonusIn(player, piece.slot())) {
            wear(player, piece.slot(), item);
        }
    }

    private static void wear(Player player, Attribute<String> slot, String item) {
        Characters.ensureBody(player);
        player.set(slot, item);
        player.show("equip");
        refresh(player);
    }

    private static Piece pieceOf(String item) {
        return Optional.ofNullable(PIECES.get(item)).orElseThrow();
    }

    private static int bonusIn(Player player, Attribute<String> slot) {
        Piece piece = PIECES.get(player.get(slot));
        return piece == null ? 0 : piece.bonus();
    }

    private static Attribute<String> layer(String name) {
        return Attribute.text(name, "").visibleToAll().saved();
    }
}

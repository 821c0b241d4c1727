package dev.ninegrid.assets;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** Shortcuts between maps: the way home, and waystones, which lead to the places that the story has reached. */
final class Travel implements Game {
    @Override
    public void define(Rules rules) {
        rules.action("home", action -> travel(action.player(), "town"));
        rules.onChoice("waystone", choice -> {
            if (choice.option().equals(Dungeon.MAP)) {
                choice.player().ask(Dungeon.entranceDialog(choice.player(), choice.unit()));
            } else {
                travel(choice.player(), choice.option());
            }
        });
    }

    static Dialog menuOf(Player player, Unit waystone) {
        Dialog menu = Dialog.of("waystone", waystone.name(), "Where to?")
                .about(waystone)
                .option("town", "The town square")
                .option("forest", "The forest camp");
        if (Story.hasReached(player, Chapter.BATS)) {
            menu = menu.option("cave", "The cave's entrance");
        }
        return Story.hasReached(player, Chapter.COLOSSUS) ? menu.option(Dungeon.MAP, "The dungeon") : menu;
    }

    private static void travel(Player player, String map) {
        if (Health.isFighting(Death.requireAlive(player))) {
            throw new Refusal("Not in the middle of a fight.");
        }
        player.playSound("travel");
        player.moveTo(map);
    }
}

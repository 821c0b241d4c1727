package dev.ninegrid.assets;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.List;
import java.util.stream.Stream;

/** The bundled game. Its numbers and texts are in {@code game.json}, and its places in each map's {@code Game} layer. */
public final class GemHunt implements Game {
    @Override
    public void define(Rules rules) {
        Stream.of(
                        new Respawns(),
                        new Score(),
                        new Health(),
                        new Death(),
                        new Characters(),
                        new Equipment(),
                        new Pickups(),
                        new Attacks(),
                        new Creatures(),
                        new Archers(),
                        new Bosses(),
                        new Villagers(),
                        new Sharpening(),
                        new Chests(),
                        new Plots(),
                        new Travel(),
                        new Dungeon(),
                        new DayAndNight(),
                        new Rewards(),
                        new Story(),
                        new SideQuests())
                .forEach(part -> part.define(rules));
        rules.quests(player -> Stream.concat(Stream.of(Story.questOf(player)), SideQuests.questsOf(player))
                .toList());
        for (String emote : List.of("wave", "love", "laugh")) {
            rules.action(emote, action -> Death.requireAlive(action.player()).show(emote));
        }
        rules.action("use", action -> use(Death.requireAlive(action.player()), action.target()));
    }

    /** One action serves every fixture, so that a player needs only one key for them. */
    private static void use(Player player, Unit fixture) {
        switch (fixture.kind()) {
            case "bank", "chest" -> Chests.open(player, fixture);
            case "plot" -> Plots.readSign(player, fixture);
            case "waystone" -> player.ask(Travel.menuOf(player, fixture));
            case "stairs" -> player.ask(Dungeon.entranceDialog(player, fixture));
            case "lever" -> Dungeon.pull(player, fixture);
            case "gate", "door" -> Dungeon.unlock(player, fixture);
            default -> throw new IllegalArgumentException("The action 'use' has no case for " + fixture.kind() + ".");
        }
    }
}

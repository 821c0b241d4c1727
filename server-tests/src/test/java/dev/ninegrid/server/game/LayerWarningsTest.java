package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.rules.RuleSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayerWarningsTest {
    private static List<String> warningsWith(Attribute<?>... attributes) throws GameException {
        GameData data = GameDataReader.readSent("""
                {"units": {"player": {"layers": ["hat"], "dead_when": "dead"}}, "sprites": {"cap": {"image": "a.png"}}}""");
        return RulesDataCheck.between(data, RuleSet.of(List.of(rules -> rules.declare(attributes))));
    }

    @Test
    void warnsOfLayersAndDeathThatClientsCannotShow() throws GameException {
        Attribute<Boolean> dead = Attribute.flag("dead").visibleToOwner();

        assertEquals(List.of(), warningsWith(Attribute.text("hat", "cap").visibleToAll(), dead));
        assertLinesMatch(
                List.of(".*'hat'.*a text that is visibleToAll.", ".*'dead'.*a flag.*"),
                warningsWith(Attribute.text("hat", "").visibleToOwner(), Attribute.flag("dead")));
        assertLinesMatch(
                List.of(".*starts as 'crown', which is not in \"sprites\".*"),
                warningsWith(Attribute.text("hat", "crown").visibleToAll(), dead));
    }
}

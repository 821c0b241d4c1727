package dev.ninegrid.fx.sprite;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnitLookTest {
    private static final String GAME = """
            {"sprites": {"body": {"image": "a.png"}, "cap": {"image": "a.png"}, "ghost": {"image": "a.png"}},
             "units": {
               "player": {"layers": ["skin", "hat"], "sprite_when": {"dead": "ghost"}},
               "guard": {"sprite": "body", "layers": ["hat"]}}}""";

    private static List<String> spritesOf(String kind, Map<String, Object> attributes) throws GameException {
        GameData data = GameDataReader.read(GAME.getBytes(StandardCharsets.UTF_8));
        return UnitLook.spritesOf(
                data.kind(kind),
                name -> attributes.getOrDefault(name, ""),
                data.sprites().keySet());
    }

    @Test
    void layersLieOverTheKindsOwnSpriteInOrder() throws GameException {
        assertEquals(List.of("body", "cap"), spritesOf("player", Map.of("hat", "cap", "skin", "body")));
        assertEquals(List.of("body", "cap"), spritesOf("guard", Map.of("hat", "cap")));
    }

    @Test
    void emptyUnknownAndMistypedLayersAreLeftOut() throws GameException {
        assertEquals(List.of(), spritesOf("player", Map.of()));
        assertEquals(List.of(), spritesOf("player", Map.of("hat", "helmte", "skin", 3L)));
    }

    @Test
    void spriteWhenReplacesAllLayers() throws GameException {
        assertEquals(List.of("ghost"), spritesOf("player", Map.of("skin", "body", "dead", true)));
    }
}

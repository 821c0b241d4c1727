package dev.ninegrid.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ClientGameDataTest {
    /** Gives every key that clients need a value other than its default. Its images are named as clients get them. */
    private static final String SHOWN = """
            {"pixels_per_tile": 32,
             "units": {"rat": {"name": "Rat", "sprite": "rat", "sprite_when": {"dead": "grave"}, "color": "#102030",
                               "bars": ["mana", "health"], "click": "zap", "light": 2.5, "boss": true, "dead_when": "dead",
                               "blocks": [2, 0.125], "see_through": true, "radius": 0.45}},
             "bars": {"health": {"title": "HP", "max": "most", "color": "#ff0000"}, "mana": {"max": 7.5}},
             "counters": {"most": "Most", "dead": "Dead"},
             "items": {"key": {"name": "Key", "description": "Rusty.", "icon": "1.png", "use": "ask"}},
             "actions": {"zap": {"title": "Zap", "description": "Ouch.", "key": "z", "icon": "2.png", "target": "unit",
                                 "range": 2.5, "cooldown": 0.123, "units": ["rat", "player"], "repeat": true,
                                 "line_of_sight": true},
                         "ask": {"bar": false}},
             "effects": {"pop": {"sprite": "pop", "at": "head", "animation": "bite", "color": "#00ff00", "seconds": 1.5,
                                 "sound": "pop"}},
             "sounds": {"pop": {"file": "1.sound", "volume": 0.5, "range": 9}},
             "sprites": {"rat": {"image": "3.png", "width": 8, "height": 9, "shadow": 4,
                                 "animations": {"bite": {"row": 2, "frames": 3, "fps": 12, "directions": 4}}},
                         "grave": {"image": "3.png"}, "pop": {"image": "1.png"}},
             "translations": {"zh-Hans": {"Rat": "鼠", "{0:n} keys": "{0}把钥匙"}}}""";

    private static final Set<String> VISIBLE = Set.of("health", "mana", "most", "dead");

    private static GameData read(String json) throws GameException {
        return GameDataReader.read(json.getBytes(UTF_8));
    }

    @Test
    void clientReadsAllThatItShowsInTheSameOrder() throws GameException {
        GameData sent = GameDataReader.readSent(new ClientGameData(read(SHOWN), VISIBLE, false).json());

        assertEquals(read(SHOWN), sent);
        assertEquals(List.of("zap", "ask"), List.copyOf(sent.actions().keySet()));
        assertEquals(List.of("most", "dead"), List.copyOf(sent.counters().keySet()));
    }

    @Test
    void layersBringEverySpriteAndOnlyVisibleAttributes() throws GameException {
        GameData data = read("""
                {"units": {"player": {"layers": ["hat", "disguise"], "dead_when": "doomed"}},
                 "sprites": {"cap": {"image": "cap.png"}}}""");

        GameData sent = GameDataReader.readSent(new ClientGameData(data, Set.of("hat"), false).json());

        assertEquals(List.of("hat"), sent.kind("player").layers());
        assertEquals("", sent.kind("player").deadWhen());
        assertEquals(Set.of("cap"), sent.sprites().keySet());
        assertEquals(Map.of(), new ClientGameData(data, Set.of(), false).imageNames());
    }

    @Test
    void whatOnlyTheServerUsesChangesNothingThatIsSent() throws GameException {
        String full = SHOWN.replace(
                        "{\"pixels",
                        "{\"id\": \"mine\", \"seed\": 4, \"start\": \"a\", \"maps\": {\"b\": {}}, \"pixels")
                .replace("\"click\"", "\"speed\": 9, \"attributes\": {\"health\": 3}, \"click\"")
                .replace("\"radius\"", "\"blocks_unless\": \"dead\", \"hidden_when\": \"shy\", \"radius\"")
                .replace("\"color\": \"#102030\"", "\"projectile\": {\"speed\": 90}, \"color\": \"#102030\"")
                .replace("\"counters\": {", "\"counters\": {\"luck\": \"Luck\", ")
                .replace("\"sprites\": {", "\"sprites\": {\"dragon\": {\"image\": \"art/dragon.png\"}, ")
                .replace("3.png", "art/rat.png");

        var sent = new ClientGameData(read(full), VISIBLE, false);

        assertEquals(new ClientGameData(read(SHOWN), VISIBLE, false).json(), sent.json());
        assertEquals(Map.of("1.png", "1.png", "2.png", "2.png", "art/rat.png", "3.png"), sent.imageNames());
    }

    @Test
    void gameWithDialogsSendsTheSpritesThatOnlyAnOptionMayShow() throws GameException {
        GameData data = read("{\"sprites\": {\"witch\": {\"image\": \"witch.png\"}}}");

        assertEquals(
                Set.of(), new ClientGameData(data, VISIBLE, false).imageNames().keySet());
        assertEquals(
                Set.of("witch.png"),
                new ClientGameData(data, VISIBLE, true).imageNames().keySet());
    }
}

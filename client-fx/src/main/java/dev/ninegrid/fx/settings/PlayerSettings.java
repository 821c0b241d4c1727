package dev.ninegrid.fx.settings;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.language.Language;
import java.util.List;
import java.util.stream.Stream;

/**
 * The player's saved choices. Each text is stored as typed, and is empty until then.
 *
 * @param recent the servers that have answered, most recent first
 */
public record PlayerSettings(
        String name,
        String address,
        String lastMap,
        KeyBindings keys,
        List<ServerAddress> recent,
        WorkbenchLayout workbench,
        Language language) {
    private static final int MAX_RECENT = 8;

    public static final PlayerSettings NONE =
            new PlayerSettings("", "", "", KeyBindings.DEFAULT, List.of(), WorkbenchLayout.DEFAULT, Language.SYSTEM);

    public PlayerSettings {
        recent = recent.stream().distinct().limit(MAX_RECENT).toList();
    }

    public PlayerSettings withName(String newName) {
        return new PlayerSettings(newName, address, lastMap, keys, recent, workbench, language);
    }

    public PlayerSettings withAddress(String newAddress) {
        return new PlayerSettings(name, newAddress, lastMap, keys, recent, workbench, language);
    }

    public PlayerSettings withLastMap(String newMap) {
        return new PlayerSettings(name, address, newMap, keys, recent, workbench, language);
    }

    public PlayerSettings withKeys(KeyBindings newKeys) {
        return new PlayerSettings(name, address, lastMap, newKeys, recent, workbench, language);
    }

    public PlayerSettings withRecentServer(ServerAddress server) {
        return new PlayerSettings(
                name,
                address,
                lastMap,
                keys,
                Stream.concat(Stream.of(server), recent.stream()).toList(),
                workbench,
                language);
    }

    public PlayerSettings withWorkbench(WorkbenchLayout layout) {
        return new PlayerSettings(name, address, lastMap, keys, recent, layout, language);
    }

    public PlayerSettings withLanguage(Language chosen) {
        return new PlayerSettings(name, address, lastMap, keys, recent, workbench, chosen);
    }
}

package dev.ninegrid.fx.settings;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.language.Language;
import java.util.List;
import java.util.stream.Stream;

/**
 * The player's saved choices. Each text is stored as typed, and is empty until then.
 *
 * @param recent the servers that have answered, most recent first
 * @param uiScale the size of the panels, dialogs and menus, in percent
 */
public record PlayerSettings(
        String name,
        String address,
        String lastMap,
        KeyBindings keys,
        List<ServerAddress> recent,
        WorkbenchLayout workbench,
        Language language,
        int uiScale,
        Volumes volumes) {
    static final int MIN_UI_SCALE = 80;
    static final int MAX_UI_SCALE = 200;
    private static final int MAX_RECENT = 8;

    public static final PlayerSettings NONE = new PlayerSettings(
            "", "", "", KeyBindings.DEFAULT, List.of(), WorkbenchLayout.DEFAULT, Language.SYSTEM, 100, Volumes.DEFAULT);

    public PlayerSettings {
        recent = recent.stream().distinct().limit(MAX_RECENT).toList();
        uiScale = Math.max(MIN_UI_SCALE, Math.min(MAX_UI_SCALE, uiScale));
    }

    public PlayerSettings withName(String newName) {
        return new PlayerSettings(newName, address, lastMap, keys, recent, workbench, language, uiScale, volumes);
    }

    public PlayerSettings withAddress(String newAddress) {
        return new PlayerSettings(name, newAddress, lastMap, keys, recent, workbench, language, uiScale, volumes);
    }

    public PlayerSettings withLastMap(String newMap) {
        return new PlayerSettings(name, address, newMap, keys, recent, workbench, language, uiScale, volumes);
    }

    public PlayerSettings withKeys(KeyBindings newKeys) {
        return new PlayerSettings(name, address, lastMap, newKeys, recent, workbench, language, uiScale, volumes);
    }

    public PlayerSettings withRecentServer(ServerAddress server) {
        return new PlayerSettings(
                name,
                address,
                lastMap,
                keys,
                Stream.concat(Stream.of(server), recent.stream()).toList(),
                workbench,
                language,
                uiScale,
                volumes);
    }

    public PlayerSettings withWorkbench(WorkbenchLayout layout) {
        return new PlayerSettings(name, address, lastMap, keys, recent, layout, language, uiScale, volumes);
    }

    public PlayerSettings withUiScale(int percent) {
        return new PlayerSettings(name, address, lastMap, keys, recent, workbench, language, percent, volumes);
    }

    public PlayerSettings withVolumes(Volumes chosen) {
        return new PlayerSettings(name, address, lastMap, keys, recent, workbench, language, uiScale, chosen);
    }

    public PlayerSettings withLanguage(Language chosen) {
        return new PlayerSettings(name, address, lastMap, keys, recent, workbench, chosen, uiScale, volumes);
    }
}

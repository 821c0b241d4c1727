package dev.ninegrid.fx.chat;

import javafx.scene.control.MenuItem;

/** Makes the items of the chat's menus. */
final class ChatMenuItems {
    private ChatMenuItems() {}

    /** Mnemonics are off, because the text may contain a player's name with an underscore. */
    static MenuItem of(String text, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(chosen -> action.run());
        return item;
    }
}

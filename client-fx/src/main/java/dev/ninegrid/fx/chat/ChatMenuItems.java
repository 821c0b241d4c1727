package dev.ninegrid.fx.chat;

import javafx.scene.control.MenuItem;

/** Makes the items of the chat's menus. */
final class ChatMenuItems {
    private ChatMenuItems() {}

    /** The text may hold a name, so an underscore in it marks no shortcut. */
    static MenuItem of(String text, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(chosen -> action.run());
        return item;
    }
}

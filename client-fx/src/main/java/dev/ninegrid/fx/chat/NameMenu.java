package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.fx.desk.Clipboards;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.PlayerText;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;

/** What can be done about the player whose name was clicked. */
final class NameMenu extends ContextMenu {
    NameMenu(String name, List<ChatStatus.Channel> joined, Runnable whisper, Consumer<ChatCommand> command) {
        add(tr("Whisper to %s", PlayerText.isolated(name)), whisper);
        add(tr("Invite to party"), () -> command.accept(invitation(ChatCommand.Circle.PARTY, "", name)));
        for (ChatStatus.Channel channel : joined) {
            if (channel.name().equals(Channels.GUILD)) {
                add(
                        tr("Invite to %s", channel.title()),
                        () -> command.accept(invitation(ChatCommand.Circle.GUILD, "", name)));
            } else if (channel.name().startsWith(Channels.ROOM)) {
                add(
                        tr("Invite to %s", channel.name()),
                        () -> command.accept(invitation(ChatCommand.Circle.ROOM, channel.name(), name)));
            }
        }
        add(tr("Copy name"), () -> Clipboards.copy(name));
        getItems().add(new SeparatorMenuItem());
        add(tr("Ignore"), () -> command.accept(new ChatCommand.Ignore(name, true)));
    }

    private static ChatCommand invitation(ChatCommand.Circle circle, String room, String player) {
        return new ChatCommand.Manage(circle, ChatCommand.Verb.INVITE, room, player);
    }

    private void add(String text, Runnable action) {
        getItems().add(MenuItems.of(text, action));
    }
}

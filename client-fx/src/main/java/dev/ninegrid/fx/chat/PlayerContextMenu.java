package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.fx.platform.SystemClipboard;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;

/** The menu that opens for another player, from their name in the chat or their unit on the map. */
final class PlayerContextMenu extends ContextMenu {
    PlayerContextMenu(
            String name,
            List<ChatStatus.ChannelEntry> joined,
            boolean inOwnParty,
            Runnable whisper,
            Optional<Runnable> trade,
            Consumer<ChatCommand> command) {
        add(tr("Whisper to %s", UntrustedText.isolated(name)), whisper);
        if (!inOwnParty) {
            add(tr("Invite to party"), () -> command.accept(invitation(ChatCommand.GroupKind.PARTY, "", name)));
        }
        for (ChatStatus.ChannelEntry channel : joined) {
            if (channel.name().equals(ChannelNames.GUILD)) {
                add(
                        tr("Invite to %s", channel.title()),
                        () -> command.accept(invitation(ChatCommand.GroupKind.GUILD, "", name)));
            } else if (channel.name().startsWith(ChannelNames.ROOM)) {
                add(
                        tr("Invite to %s", channel.name()),
                        () -> command.accept(invitation(ChatCommand.GroupKind.ROOM, channel.name(), name)));
            }
        }
        trade.ifPresent(request -> add(tr("Trade"), request));
        add(tr("Copy name"), () -> SystemClipboard.copy(name));
        getItems().add(new SeparatorMenuItem());
        add(tr("Ignore"), () -> command.accept(new ChatCommand.Ignore(name, true)));
    }

    private static ChatCommand invitation(ChatCommand.GroupKind groupKind, String room, String player) {
        return new ChatCommand.ManageGroup(groupKind, ChatCommand.GroupAction.INVITE, room, player);
    }

    private void add(String text, Runnable action) {
        getItems().add(ChatMenuItems.of(text, action));
    }
}

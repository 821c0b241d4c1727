package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.PlayerText;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseEvent;

/** Shows where a plain line will go, and offers the other channels. */
final class Addressee extends MenuButton {
    /** For the tabs that are no channel to speak in. */
    private String usual = Channels.WORLD;

    private String channel = usual;
    private String partner = "";

    Addressee(Supplier<List<ChatStatus.Channel>> joined, Consumer<String> onChoice) {
        setId("chat-to");
        setPopupSide(Side.TOP);
        setMnemonicParsing(false);

        setMinWidth(USE_PREF_SIZE);
        // A menu with no items does not open, so they cannot wait until it does.
        Runnable fill = () -> getItems()
                .setAll(joined.get().stream()
                        .map(offered ->
                                MenuItems.of(Tabs.titleOf(offered.name()), () -> onChoice.accept(offered.name())))
                        .toList());
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> fill.run());
        focusedProperty().addListener((property, was, focused) -> {
            if (focused && !isShowing()) {
                fill.run();
            }
        });
    }

    void prefer(String chosen) {
        usual = chosen;
    }

    /** The partner is whom the last whisper was to or from, if anyone. */
    void follow(String tab, String newPartner) {
        channel = tab.equals(Tabs.ALL) || tab.equals(Channels.SYSTEM) ? usual : tab;
        partner = newPartner;
        setText(
                channel.equals(Channels.WHISPER) && !partner.isEmpty()
                        ? tr("To %s", PlayerText.isolated(partner))
                        : Tabs.titleOf(channel));
        getStyleClass().setAll("menu-button", Tabs.styleOf(channel));
    }

    ChatCommand address(String text) {
        if (!channel.equals(Channels.WHISPER)) {
            return new ChatCommand.Say(channel, text);
        }
        return partner.isEmpty() ? new ChatCommand.Reply(text) : new ChatCommand.Whisper(partner, text);
    }
}

package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.platform.SystemClipboard;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyEvent;

/** Keyboard access to the chat log: the arrows select a line, and Enter opens a menu of its links. */
final class KeyboardLineSelector {
    private final ChatLogView log;
    private final ChatLineView.LinkActions links;

    private KeyboardLineSelector(ChatLogView log, ChatLineView.LinkActions links) {
        this.log = log;
        this.links = links;
    }

    static void enableIn(ChatLogView log, ChatLineView.LinkActions links) {
        var picker = new KeyboardLineSelector(log, links);
        log.setFocusTraversable(true);
        log.addEventHandler(KeyEvent.KEY_PRESSED, picker::press);
        log.focusVisibleProperty().addListener((property, was, reachedByTab) -> {
            if (reachedByTab) {
                log.pickLine(0);
            }
        });
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> log.pickLine(-1);
            case DOWN -> log.pickLine(1);
            case PAGE_UP -> log.turnPage(1);
            case PAGE_DOWN -> log.turnPage(-1);
            case ENTER, SPACE, CONTEXT_MENU -> {
                Optional<ChatEntry> picked = log.pickedLine();
                if (picked.isEmpty()) {
                    return;
                }
                offer(picked.get());
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void offer(ChatEntry entry) {
        ChatLine line = entry.line();
        Point2D at = log.underPickedLine();
        ContextMenu menu = ChatLineView.otherPlayerIn(line).map(links::menuFor).orElseGet(ContextMenu::new);
        menu.getItems()
                .addAll(
                        0,
                        line.parts().stream()
                                .flatMap(part -> itemFor(part).stream())
                                .toList());
        LocalLink link = entry.link();
        if (link != null) {
            menu.getItems().add(0, ChatMenuItems.of(link.text(), link.action()));
        }
        menu.getItems().add(ChatMenuItems.of(tr("Copy"), () -> SystemClipboard.copy(log.selectedText())));
        menu.show(log.getScene().getWindow(), at.getX(), at.getY());
    }

    private Optional<MenuItem> itemFor(ChatLine.Part part) {
        if (part instanceof ChatLine.PlaceLink place) {
            return Optional.of(ChatMenuItems.of(tr("Walk to %s", place.text()), () -> links.place(place)));
        } else if (part instanceof ChatLine.Invitation invitation) {
            return Optional.of(ChatMenuItems.of(tr("Accept"), () -> links.invitation(invitation.accept())));
        } else if (part instanceof ChatLine.ItemLink item) {
            return Optional.of(ChatMenuItems.of(item.text() + " " + item.description(), () -> {}));
        }
        return Optional.empty();
    }
}

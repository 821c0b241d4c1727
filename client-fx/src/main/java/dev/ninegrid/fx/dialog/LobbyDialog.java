package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.fx.widget.FittingScrollPane;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Shows a server's maps and who is online, before the player enters. */
public final class LobbyDialog extends DialogBox {
    private static final double MAX_LIST_HEIGHT = 150;

    private final Label greeting = text("muted", "");
    private final VBox maps = new VBox(6);
    private final FlowPane members = new FlowPane(6, 6);

    public LobbyDialog(Lobby lobby, Runnable enter, Runnable changePassword, Runnable leave) {
        super("lobby", lobby.server());
        members.setId("members");
        setBody(
                greeting,
                field(tr("Maps"), new FittingScrollPane(maps, MAX_LIST_HEIGHT)),
                field(tr("Players online"), new FittingScrollPane(members, MAX_LIST_HEIGHT)));
        Button go = mainButton("enter", trAs("verb", "Enter"), enter);
        Button out = button("log-out", tr("Log out"), leave);
        if (lobby.hasAccount()) {
            setButtons(out, button("change-password", tr("Change password"), changePassword), go);
        } else {
            setButtons(out, go);
        }
        focusOn(go);
        update(lobby);
    }

    public void update(Lobby lobby) {
        showProblem("");
        greeting.setText(
                lobby.hasAccount()
                        ? tr("You are logged in as %s.", lobby.name())
                        : tr(
                                "You are %s, a guest. Nothing is saved unless you type /register while you play.",
                                lobby.name()));
        maps.getChildren().setAll(lobby.maps().stream().map(LobbyDialog::row).toList());
        members.getChildren()
                .setAll(lobby.members().stream().map(LobbyDialog::chip).toList());
        int unlisted = lobby.maps().stream().mapToInt(Lobby.MapEntry::players).sum()
                - lobby.members().size();
        if (unlisted > 0 || lobby.members().isEmpty()) {
            members.getChildren().add(new Label(unlisted > 0 ? tr("and %d more", unlisted) : tr("Nobody yet.")));
        }
    }

    private static Node row(Lobby.MapEntry map) {
        var row = new BorderPane(
                null,
                null,
                text("muted", tr("%d playing", map.players())),
                null,
                text("heading", map.titleIn(Language.current().tag())));
        row.getStyleClass().add("map-row");
        return row;
    }

    private static Node chip(Lobby.PlayerEntry member) {
        var chip = new Label(member.away() ? tr("%s (away)", member.name()) : member.name());
        chip.getStyleClass().addAll("chip", member.away() ? "muted" : "present");
        return chip;
    }
}

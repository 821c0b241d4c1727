package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UserMessage;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Asks what to host for friends, and on which port. */
public final class HostDialog extends DialogBox {
    private final ChoiceBox<String> map = new ChoiceBox<>();
    private final TextField port =
            input(new TextField(Integer.toString(Protocol.DEFAULT_PORT)), "host-port", this::submit);
    private final TextField password = input(new TextField(), "host-password", this::submit);
    private final @Nullable Path lastMap;
    private final HostAction start;

    public interface HostAction {
        /** A null map means the game's own maps. An empty password means that none is required. */
        void host(@Nullable Path map, int port, String password);
    }

    /** If a map file was played last, offers a choice between that and the game. */
    public HostDialog(@Nullable Path lastMap, HostAction start, Runnable cancel) {
        super("host-card", tr("Host for friends"));
        this.lastMap = lastMap;
        this.start = start;
        map.getItems().add(tr("The built-in game"));
        if (lastMap != null) {
            map.getItems().add(String.valueOf(lastMap.getFileName()));
        }
        map.getSelectionModel().selectFirst();
        map.setMaxWidth(Double.MAX_VALUE);
        port.setPrefColumnCount(6);
        password.setPromptText(tr("Optional. Without one, anyone with the address can join"));
        Node mapField = field(tr("Map"), map);
        HBox.setHgrow(mapField, Priority.ALWAYS);
        setBody(
                text(
                        "muted",
                        tr(
                                "Friends can join for as long as you are playing. Their accounts and progress are saved on this computer.")),
                lastMap == null ? field(tr("Port"), port) : new HBox(8, mapField, field(tr("Port"), port)),
                field(tr("Server password"), password));
        setButtons(
                button("cancel-host", tr("Cancel"), cancel),
                mainButton("start-hosting", tr("Start hosting"), this::submit));
        focusOn(password);
    }

    private void submit() {
        String typed = port.getText().strip();
        boolean isPort = typed.matches("[0-9]{1,5}") && Integer.parseInt(typed) <= 65_535;
        if (validate(
                port,
                Optional.of(UserMessage.of(
                                "The port must be a number up to 65535. The usual one is %d.", Protocol.DEFAULT_PORT))
                        .filter(unused -> !isPort))) {
            start.host(
                    map.getSelectionModel().getSelectedIndex() == 0 ? null : lastMap,
                    Integer.parseInt(typed),
                    password.getText().strip());
        }
    }
}

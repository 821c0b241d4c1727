package dev.ninegrid.client.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.ninegrid.client.ChatCommand;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChatCommandParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
/S  hi  there            | Say[channel=nearby, text=hi  there]
/#Trade hi               | Say[channel=#Trade, text=hi]
/w Bo hi there           | Whisper[name=Bo, text=hi there, unquoted=true]
/w\u3000李明\u3000你好     | Whisper[name=李明, text=你好, unquoted=true]
/W “Bo Lee” hi           | Whisper[name=Bo Lee, text=hi, unquoted=false]
/party                   | ManageGroup[groupKind=PARTY, verb=LIST, name=, player=]
/Party Invite Bo Lee     | ManageGroup[groupKind=PARTY, verb=INVITE, name=, player=Bo Lee]
/guild create Night Owls | ManageGroup[groupKind=GUILD, verb=CREATE, name=Night Owls, player=]
/room kick den "Bo Lee"  | ManageGroup[groupKind=ROOM, verb=KICK, name=den, player=Bo Lee]
/mute Bo Lee 5           | Mute[name=Bo Lee, minutes=5, unquoted=true]
/mute "Bo" 5             | Mute[name=Bo, minutes=5, unquoted=false]
/mute "Bot 5"            | Mute[name=Bot 5, minutes=60, unquoted=false]
""")
    void readsCommandsAsPeopleTypeThem(String typed, String command) {
        assertEquals(
                command, ((TypedLine.Chat) TypedLine.parse(typed)).command().toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/w Bo",
                "/r",
                "/party hello all",
                "/room join",
                "/room invite den",
                "/guild create",
                "/mute Bo 0",
                "/#"
            })
    void saysWhatIsMissing(String typed) {
        assertInstanceOf(TypedLine.Invalid.class, TypedLine.parse(typed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bo", "Bo Lee", "\"Bo\"", "a\"b c", "“Bo”", "\""})
    void anyNameCanBeQuoted(String name) {
        assertEquals(
                name,
                ((ChatCommand.Whisper)
                                ((TypedLine.Chat) TypedLine.parse("/w " + TypedLine.quote(name) + " hi")).command())
                        .name());
    }
}

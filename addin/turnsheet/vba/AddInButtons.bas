' Takes clicks to Python in their order, once it is safe to. On a Mac, Python runs in the background and the player
' clicks on meanwhile. So each click waits here, with what was selected at the time, until Python asks for it.
Option Explicit
Option Private Module

Private Const LOOK As String = "look"
Private Const BUTTON_AT As Long = 0, BOOK_AT As Long = 1, ROWS_AT As Long = 2, LIST_AT As Long = 3
' Excel runs a watch only while it is ready, so the time that a player spends in a dialog or a cell does not count.
Private Const WATCH_SECONDS As Long = 5
Private Const MOST_WATCHES As Long = 12

Private waiting As New Collection
Private inHand ' the click that Python has taken, or Empty
Private started As Boolean
Private watching As Boolean
Private watches As Long ' since Python was last heard of
Private movedAt As Double
Private freedAt As Double
Private notice As String

Sub TurnsheetRibbon(control As Object)
    TurnsheetClick control.Tag
End Sub

Sub TurnsheetClick(ByVal button As String)
    Dim reason As String
    ' Python finds Excel by a workbook's window.
    If button = "new" And ActiveWorkbook Is Nothing Then Workbooks.Add
    reason = Objection()
    If button = "" Or button Like "*[!a-z0-9_]*" Then reason = "This is not one of Turnsheet's buttons."
    If reason <> "" Then
        If button <> LOOK Then TurnsheetSay reason, True
        Exit Sub
    End If
    If Not IsMove(button) Then
        Enlist button
    ElseIf IsSecondClick() Then
        Notify "Turnsheet was still working, so your second click made no move."
    Else
        movedAt = Timer
        Enlist button
    End If
    If waiting.Count > 0 Then StartPython
End Sub

' Python asks for a click, and says whether it has finished one. Gives "button, workbook, place", or "none".
Function TurnsheetNext(ByVal finished As Boolean) As String
    Dim place As String
    TurnsheetNext = "none"
    watches = 0
    If Not IsEmpty(inHand) Then
        If Not finished Then Exit Function ' another Python is at work, and will take the rest
        If IsMove(inHand(BUTTON_AT)) Then freedAt = Timer
        inHand = Empty
    End If
    Do While waiting.Count > 0
        inHand = waiting(1)
        waiting.Remove 1
        place = PlaceOf(inHand(BOOK_AT))
        If place <> "" Then
            TurnsheetNext = Join(Array(inHand(BUTTON_AT), inHand(BOOK_AT), place), vbTab)
            Exit Function
        End If
        If IsMove(inHand(BUTTON_AT)) Then Notify inHand(BOOK_AT) & " was closed, so your last click there made no move."
    Loop
    Rest
End Function

' The rows that were selected at the click, or for a command, those that are selected now.
Function RowsMeant(book As Object) As String
    If Not IsEmpty(inHand) Then
        If inHand(BOOK_AT) = book.Name Then
            RowsMeant = inHand(ROWS_AT)
            Exit Function
        End If
    End If
    RowsMeant = SelectedRows(book)
End Function

Function TurnsheetIsBusy() As Boolean
    TurnsheetIsBusy = started
End Function

Function PythonIsFree() As Boolean
    If started Then Exit Function
    If Objection() = "" Then PythonIsFree = ServerIsExpected()
End Function

Sub PythonFailed()
    Const ADVICE As String = "Python did not start, or stopped early. Close Excel, and double-click Turnsheet's Start file again."
    Dim click, onlyLooks As Boolean
    onlyLooks = True
    For Each click In Unfinished()
        If click(BUTTON_AT) <> LOOK Then onlyLooks = False
    Next click
    Rest
    If onlyLooks Then Notify ADVICE Else TurnsheetSay ADVICE & " Then click Update, and see where the game stands.", True
End Sub

' A Mac's Python that dies tells nobody.
Sub TurnsheetWatch()
    watching = False
    If Not started Then Exit Sub
    watches = watches + 1
    If watches < MOST_WATCHES Then
        Watch
    Else
        PythonFailed
    End If
End Sub

Sub TurnsheetClearNotice()
    notice = ""
    ShowStatus
End Sub

Private Function IsMove(ByVal button As String) As Boolean
    IsMove = button <> LOOK And button <> "opened"
End Function

' The player has not yet seen what the first click did, and the button may by then stand for another move.
Private Function IsSecondClick() As Boolean
    Dim click
    For Each click In Unfinished()
        If IsMove(click(BUTTON_AT)) Then IsSecondClick = True
    Next click
    If OnMac() Then
        ' Its Timer may count whole seconds, so half a second can look like one.
        If SecondsSince(movedAt) <= 1 Then IsSecondClick = True
    Else
        ' Windows keeps back a click that comes while a macro runs, and hands it over as soon as that ends.
        If SecondsSince(movedAt) <= 0.5 Or SecondsSince(freedAt) <= 0.25 Then IsSecondClick = True
    End If
End Function

' Timer starts again at midnight.
Private Function SecondsSince(ByVal moment As Double) As Double
    SecondsSince = Timer - moment
    If SecondsSince < 0 Then SecondsSince = SecondsSince + 86400
End Function

Private Function Unfinished() As Collection
    Dim click, clicks As New Collection
    If Not IsEmpty(inHand) Then clicks.Add inHand
    For Each click In waiting
        clicks.Add click
    Next click
    Set Unfinished = clicks
End Function

' A pick of one cell takes the place of that list's last, so the rows that the cursor only passes need not wait.
Private Sub Enlist(ByVal button As String)
    Dim list As String, last
    If button = LOOK Then list = ListOfOneCell()
    If list <> "" And waiting.Count > 0 Then
        last = waiting(waiting.Count)
        If last(LIST_AT) = list And last(BOOK_AT) = ActiveWorkbook.Name Then waiting.Remove waiting.Count
    End If
    waiting.Add Array(button, ActiveWorkbook.Name, SelectedRows(ActiveWorkbook), list)
End Sub

' A screen's lists stand side by side, so the sheet and the column tell them apart.
Private Function ListOfOneCell() As String
    On Error Resume Next
    If Selection.Areas.Count = 1 And Selection.Rows.Count = 1 Then ListOfOneCell = ActiveSheet.Name & "!" & ActiveCell.Column
End Function

' A Python that has not come by the next watch may never come, so a click then starts another.
Private Sub StartPython()
    If Not IsEmpty(inHand) Or (started And watches = 0) Then Exit Sub
    started = True
    watches = 0
    On Error GoTo failed
    ShowStatus
    RunClicks
    If Not started Then Exit Sub
    If OnMac() Then
        ShowStatus ' xlwings has put its own there
        Watch
        Exit Sub
    End If
failed:
    PythonFailed
End Sub

Private Sub Watch()
    If Not watching Then Afterwards "TurnsheetWatch", WATCH_SECONDS
    watching = True
End Sub

Private Sub Rest()
    Set waiting = New Collection
    inHand = Empty
    started = False
    ShowStatus
    CloseWhatIsLeft
End Sub

' Not in a dialog, which would cut into the player's next keys, and keep a Mac's Python from Excel.
Private Sub Notify(ByVal words As String)
    notice = words
    ShowStatus
    Afterwards "TurnsheetClearNotice", 10
End Sub

Private Sub ShowStatus()
    If notice <> "" Then
        Application.StatusBar = notice
    Else
        Application.StatusBar = IIf(started, "Turnsheet is working...", False)
    End If
End Sub

Sub Afterwards(ByVal macro As String, ByVal seconds As Long)
    Application.OnTime DateAdd("s", seconds, Now), "'turnsheet.xlam'!" & macro
End Sub

Function OnMac() As Boolean
    OnMac = InStr(Application.OperatingSystem, "Windows") = 0
End Function

' Why Python must not start for the active workbook, or "". A mailed game must not choose what runs.
Private Function Objection() As String
    Dim sheet As Object, unsafe As String, place As String, i As Long
    If ActiveWorkbook Is Nothing Then
        Objection = "Open a Turnsheet game first."
        Exit Function
    End If
    For Each sheet In ActiveWorkbook.Sheets
        If LCase(Right(sheet.Name, 5)) = ".conf" Or LCase(Right(sheet.Name, 3)) = ".py" Then
            Objection = "The sheet '" & sheet.Name & "' could choose what program runs, so Turnsheet will not start. " & _
                "Delete or rename that sheet. It may be hidden."
            Exit Function
        End If
    Next sheet
    If Not OnMac() Then Exit Function
    ' On a Mac, xlwings puts the path on a command line as it is, and finds the workbook again by its name.
    place = ActiveWorkbook.FullName
    unsafe = """;$`|\"
    If InStr(ActiveWorkbook.Name, "=") > 0 Then unsafe = "="
    For i = 1 To Len(unsafe)
        If InStr(place, Mid(unsafe, i, 1)) > 0 Then
            Objection = "Turnsheet cannot start for a file with " & Mid(unsafe, i, 1) & " in its name or folder. " & _
                "Save the game under another name."
        End If
    Next i
End Function

' Hands clicks and formulas to the Turnsheet add-in, late-bound, so that this file holds no path.
Option Explicit
Option Private Module

Private Const ADD_IN As String = "turnsheet.xlam"

Function AddInMacro(macro As String) As String
    AddInMacro = "'" & ADD_IN & "'!" & macro
End Function

' Application.Run would look on the disk for an add-in that is not loaded.
Function HasAddIn() As Boolean
    On Error Resume Next
    HasAddIn = Len(Application.Workbooks(ADD_IN).Name) > 0
End Function

Function PythonAnswers() As Boolean
    If InCalc() Then Exit Function
    If InStr(Application.OperatingSystem, "Windows") = 0 Then Exit Function
    PythonAnswers = HasAddIn()
End Function

Sub SendClick(button As String)
    If button <> "look" And button <> "opened" Then LeaveTheLists
    If InCalc() Then
        CalcClick button
    ElseIf HasAddIn() Then
        ThisWorkbook.Activate
        Application.Run AddInMacro("TurnsheetClick"), button
    Else
        MsgBox "The buttons need the Turnsheet add-in, and Python. Close Excel, and double-click Turnsheet's Start file, " & _
            "or run 'turnsheet install'. The Help sheet has the steps.", vbInformation, "Turnsheet"
    End If
End Sub

Sub GameOpened()
    Dim wasSaved As Boolean
    On Error Resume Next
    If InCalc() Then
        CalcOpened
    Else
        wasSaved = ThisWorkbook.Saved
        DescribeFormulas
        ThisWorkbook.Saved = wasSaved
        If HasAddIn() Then SendClick "opened"
    End If
End Sub

' For Excel's function wizard. It is late-bound, since a Mac has no ArgumentDescriptions and would not compile this.
Sub Describe(formulaName As String, about As String, helps)
    Dim program As Object
    Set program = Application
    On Error Resume Next
    program.MacroOptions Macro:=formulaName, Category:="Turnsheet", Description:=about
    If UBound(helps) >= 0 Then program.MacroOptions Macro:=formulaName, ArgumentDescriptions:=helps
End Sub
